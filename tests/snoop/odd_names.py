"""A name, a file name and source text that would be markup or broken JSON if pasted in."""

NAME = "</script><img src=x onerror=alert(1)>{{script}}'&\u2028\\"
FILE = "<b>\"odd\".jl"
QUOTED = 'var"' + NAME + '\\"'
ODD_PROGRAM = f"""# The comment on line 3 is part of the source too.
function {QUOTED}(x)
    x + 1 # </pre><!-- <script>
end
caller(x) = 2 * {QUOTED}(x)
caller(1)
"""

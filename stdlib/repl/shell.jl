# The entries that are not code: `;` runs a command in the user's shell, and `]` is about packages.

# The child may go on after Ctrl-C, as a pager does. It has the terminal till it ends.
function run_in_foreground(command::Cmd)
    try
        ccall(:vitrolib_ignore_ctrl_c, Nothing, (Bool,), true)
        wait(launched(command, stdin, stdout, stderr))
    finally
        ccall(:vitrolib_ignore_ctrl_c, Nothing, (Bool,), false)
    end
end

function run_in_shell(line::String)
    script, variables = with_values(strip(line))
    shell = something(chosen_program("JULIA_SHELL", "SHELL"), ["/bin/sh"])
    in_shell(text) = addenv(Cmd([shell; "-c"; text]), variables..., "PWD" => pwd())
    occursin(r"^cd(\s[^;&|\n]*)?\z", script) || return run_in_foreground(in_shell(script))
    # A child cannot move its parent, so the shell only says where it would be.
    folder = chomp(read(ignorestatus(in_shell("$script >/dev/null && pwd")), String))
    isempty(folder) && return
    ENV["OLDPWD"] = pwd()
    cd(folder)
    ENV["PWD"] = pwd()
    println(pwd())
end

# `$(code)`, and `$name` for a global of the user's, stand for their values. Those travel in the
# environment, so that the shell never reads them as commands. An array gives several words.
function with_values(line::AbstractString)
    script, variables = IOBuffer(), Pair{String,String}[]
    open_quote = nothing
    i = 1
    while i <= ncodeunits(line)
        c, next = line[i], nextind(line, i)
        code, stop = c == '$' && open_quote != '\'' ? interpolation_at(line, next) : (nothing, next)
        if code !== nothing
            Meta.isexpr(code, (:incomplete, :error)) && throw(code.args[1])
            value = Core.eval(Main, code)
            words = map(value isa Union{AbstractArray,Tuple} ? value : (value,)) do item
                name = "VITRO_VALUE_$(length(variables) + 1)"
                push!(variables, name => invokelatest(string, item))
                open_quote === nothing ? "\"\$$name\"" : "\$$name\"\""
            end
            join(script, words, ' ')
        else
            is_escape = c == '\\' && open_quote != '\'' && next <= ncodeunits(line)
            is_escape && (stop = nextind(line, next))
            c in "'\"" && open_quote in (nothing, c) && (open_quote = open_quote == c ? nothing : c)
            print(script, line[i:prevind(line, stop)])
        end
        i = stop
    end
    return String(take!(script)), variables
end

# The code at `i`, just after a `$`, or `nothing` if that is the shell's; and the index after it.
function interpolation_at(line::AbstractString, i::Int)
    startswith(line[i:end], '(') && return Meta.parseatom(line, i)
    name = match(r"^\w*", line[i:end]).match
    is_own = Symbol(name) in names(Main; all = true) && isdefined(Main, Symbol(name))
    return is_own ? (Symbol(name), i + ncodeunits(name)) : (nothing, i)
end

function explain_packages()
    places = load_path()
    print_markdown(prompt_output(), """
        Vitro has no package manager. It loads the packages that Julia has installed, so add one
        there, with `]add Name`, and then say `using Name` here.

        `using` looks among Vitro's own modules, such as `Test` and `Random`, and in `LOAD_PATH`:
        the project that `vitro --project=DIR` or `JULIA_PROJECT` names, and Julia's default
        environment. `push!(LOAD_PATH, "folder")` adds a folder of packages. It now stands
        for:$(listing(isempty(places) ? ["nothing"] : places))

        A project's manifest says which version to take from `DEPOT_PATH`:$(listing(DEPOT_PATH))
        """)
end

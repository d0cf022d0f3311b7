# The prompt's tools. They are written in stdlib/repl/, and are visible everywhere from here.

export less, edit, @less, @edit, includet, apropos, varinfo

const less = Repl.less
const edit = Repl.edit
const includet = Repl.includet
const apropos = Repl.apropos
const varinfo = Repl.varinfo

"""
    @less f(args...)

Shows the source of the method that the call uses; see `less`.
"""
macro less(args...)
    return reflect_on_call(less, args)
end

"""
    @edit f(args...)

Opens your editor at the method that the call uses; see `edit`.
"""
macro edit(args...)
    return reflect_on_call(edit, args)
end

# The globals of a module, by name.

export getglobal, setglobal!, isdefinedglobal

"The value of the global `name` in the module `m`."
getglobal(m::Module, name::Symbol) = getfield(m, name)

"Assigns `value` to the global `name` of the module `m`."
setglobal!(m::Module, name::Symbol, value) = setfield!(m, name, value)

"Whether the global `name` has a value in the module `m`."
isdefinedglobal(m::Module, name::Symbol) = isdefined(m, name)

"Whether `using m` brings in `name`."
isexported(m::Module, name::Symbol) = ccall(:vitrolib_is_exported, Bool, (Any, Any), m, name)

"Whether the module `m` exports `name`, or declares it `public`."
ispublic(m::Module, name::Symbol) = name in names(m)

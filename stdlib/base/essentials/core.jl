# What every program leans on: the names that C defines, property access, and values as types.

export Any, Type, DataType, Union, UnionAll, TypeVar, Vararg, Tuple, NamedTuple, Module, Symbol
export Nothing, Function, Ref, Ptr, AbstractChar, Char, AbstractString, String
export Number, Real, Integer, Signed, Unsigned, AbstractFloat, Bool, Float32, Float64
export Int, Int8, Int16, Int32, Int64, Int128, UInt, UInt8, UInt16, UInt32, UInt64, UInt128
export nothing, Core, Base, Main, Iterators, Meta, GC
export ===, <:, isa, typeof, typeassert, tuple, nfields, fieldtype, throw
export getfield, setfield!, isdefined, invoke, invokelatest, applicable

"Anything that can be passed where a function is expected: a function or a constructor."
const Callable = Union{Function,Type}

export getproperty, setproperty!

"`getproperty(x, name)` is what `x.name` calls. By default it reads the field."
getproperty(x, name::Symbol) = getfield(x, name)
getproperty(t::Tuple, i::Int) = getfield(t, i)

"""
`setproperty!(x, name, value)` is what `x.name = value` calls. By default it converts `value` to
the field's type and stores it.
"""
function setproperty!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    return setfield!(x, name, value isa T ? value : convert(T, value))
end
setproperty!(m::Module, name::Symbol, value) = setfield!(m, name, value)

# What `x.name = value` calls in the library, which may change its own structs.
function set_own_property!(x, name::Symbol, value)
    T = fieldtype(typeof(x), name)
    return unsafe_setfield!(x, name, value isa T ? value : convert(T, value))
end

export Val

"`Val(x)` lifts the value `x` into a type, so that methods can dispatch and specialize on it."
struct Val{x} end
Val(x) = Val{x}()

export identity, ifelse

"`identity(x)` returns `x`."
identity(x) = x

"`ifelse(condition, a, b)` chooses between two values, both already evaluated, without a branch."
ifelse(condition::Bool, a, b) = select(condition, a, b)

export hash

"""
`hash(x, h = UInt(0))` mixes `x` into the hash code `h`. Values that are `isequal` must hash alike,
so a type that defines `==` also defines the two-argument `hash`.
"""
hash(x) = hash(x, 0x0000000000000000)
hash(x, h::UInt64) = hash_mix(object_hash(x), h)

# Every bit of `word` and `h` affects every bit of the result: a table may use the low bits for a
# position and the high bits for a tag. Intrinsics keep this one frame in the interpreter.
function hash_mix(word::UInt64, h::UInt64)
    half = 0x0000000000000020
    x = add_int(word, mul_int(add_int(h, half), 0x9e3779b97f4a7c15))
    x = mul_int(xor_int(x, lshr_int(x, half)), 0xd6e8feb86659fd93)
    x = mul_int(xor_int(x, lshr_int(x, half)), 0xd6e8feb86659fd93)
    return xor_int(x, lshr_int(x, half))
end

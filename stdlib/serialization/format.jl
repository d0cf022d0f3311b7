# The format. It is Vitro's own: Julia cannot read it, nor Vitro Julia's.
#
# A header starts each top-level value. A value is a tag and then what that tag says. A type is
# stored by its name, so it must be defined, with the same fields, where it is read. An object that
# has an identity is stored once, and later uses refer to it by number.

export AbstractSerializer, Serializer

const HEADER = "Vitro serialization 1\n"

const TAG_OBJECT = 0x01    # a type, then what `deserialize(s, T)` reads
const TAG_NUMBERED = 0x02  # a value that takes the next number
const TAG_REFERENCE = 0x03 # the number of an earlier value
const TAG_UNDEFINED = 0x04
const TAG_SYMBOL = 0x05
const TAG_STRING = 0x06
const TAG_MODULE = 0x07
const TAG_DATATYPE = 0x08
const TAG_UNION = 0x09
const TAG_UNIONALL = 0x0a
const TAG_TYPEVAR = 0x0b
const TAG_VARARG = 0x0c

"The supertype of the first argument of your own methods of `serialize` and `deserialize`."
abstract type AbstractSerializer end

"`Serializer(io)` writes or reads several values, among which an object may be shared."
mutable struct Serializer <: AbstractSerializer
    const io::IO
    const numbers::IdDict{Any,Int}
    const values::Vector{Any}
    awaited::Int # the number of the value whose reading has just begun, or 0
end

Serializer(io::IO) = Serializer(io, IdDict{Any,Int}(), Any[], 0)

# Whether an array of these can go as its bytes, any of which make a valid element.
is_raw(@nospecialize(T)) = T <: Union{BitInteger,CpuFloat,Char} && isconcretetype(T)

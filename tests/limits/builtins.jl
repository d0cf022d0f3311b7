# Calls builtins with seeded, mostly senseless arguments. Each call may return or throw, but the
# process must survive. ARGS: the first and last seed, and "compiled" to put each call in a method.
struct Pair2{A,B}; a::A; b::B; end
mutable struct Hollow; a; Hollow() = new(); end
abstract type Abstract{T} end
module Scratch end
plain(x; k = 1) = x
const T = TypeVar(:T)

# The builtins on raw memory are unsafe by design, and those that declare things come from lowering.
const NAMES = Symbol.(split("""
    === isa typeof Typeof typeassert select object_hash tuple new_struct named_tuple without_keys
    nfields getfield setfield! isdefined box_get <: apply_type type_var union_all fieldtype
    type_parameters type_super type_field_names type_field_count type_is type_size element_size
    type_join type_intersect symbol_from_string symbol_to_string string_length throw apply invoke
    invokelatest applicable has_method return_type limit eval_in make_expr kwcall
    add_int sdiv_int srem_int shl_int not_int ctlz_int eq_int smul_overflows add_float fma_float
    libm_pow lt_float bitcast sext_int zext_int sitofp fptosi fpconvert"""))

const VALUES = Any[
    0, 1, 2, -1, typemax(Int), typemin(Int), 0x01, UInt64(70), Int128(1), 1.5, 2f0, true, 'c', "",
    "a\0b", :a, :name, :var, :T, :concrete, :singleton, :bits, nothing, (), (1,), (1, 2.0), (:a,),
    (:a, :a), (:a, :b), (Int,), (a = 1,), (;), Pair2(1, 2), Hollow(), [1], Vector{Any}(undef, 1),
    plain, identity, tuple, :(f(x)), Scratch, Int, Int128, Bool, Float32, Char, Any,
    Union{}, Union, UnionAll, DataType, TypeVar, Type, Type{Int}, Type{Union{}}, Symbol, String,
    Module, Nothing, Function, Tuple, Tuple{}, Tuple{Int}, Tuple{1}, Tuple{Vararg{Int}},
    Tuple{typeof(plain),Any}, Tuple{Any,Any}, Tuple{Vararg{typeof(plain)}}, NTuple, NTuple{2},
    Tuple{S,S} where {S}, NamedTuple, NamedTuple{(:a,)}, NamedTuple{(:a,),Tuple{Any}}, Pair2,
    Pair2{Int}, Pair2{Int,Int}, Pair2{1,2}, Pair2{Union{},Int}, Pair2.body.body, Hollow, Abstract,
    Abstract{1}, Union{Int,Nothing}, Union{Tuple{},Tuple{Int}}, Vararg, Vararg{Int}, Vararg{Int,2},
    T, TypeVar(:U, Int), Tuple{T}, Union{T,Int}, Type{T}, Val, Val{T}, Int.name, typeof(Union{}),
]

function survive(seed, is_compiled)
    state = UInt64(seed)
    pick(items) = items[(state = hash(state, UInt64(1))) % length(items) + 1]
    name = pick(NAMES)
    args = Any[pick(VALUES) for _ in 1:pick((1, 1, 2, 2, 2, 2, 3, 3, 4))]
    println(seed, " ", name)
    flush(stdout)
    builtin = getfield(Core, name)
    try
        is_compiled || return builtin(args...)
        # Some arguments are constants, and of the others only the types are known.
        names = [Symbol(:x, i) for i in eachindex(args)]
        operands = [pick((names[i], QuoteNode(args[i]))) for i in eachindex(args)]
        invokelatest(eval(:(($(names...),) -> $builtin($(operands...)))), args...)
    catch
    end
end

for seed in parse(Int, ARGS[1]):parse(Int, ARGS[2])
    survive(seed, length(ARGS) > 2)
end

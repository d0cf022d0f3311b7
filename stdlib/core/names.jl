# Names that Julia has in Core, and that Vitro's library defines in Base.

const AbstractArray = Base.AbstractArray
const DenseArray = Base.DenseArray
const Array = Base.Array
const NTuple = Base.NTuple
const Pair = Base.Pair
const VecElement = Base.VecElement
const IO = Base.IO
const UndefInitializer = Base.UndefInitializer
const undef = Base.undef
const ifelse = Base.ifelse
const sizeof = Base.sizeof

const Expr = Base.Expr
const QuoteNode = Base.QuoteNode
const LineNumberNode = Base.LineNumberNode
const GlobalRef = Base.GlobalRef
const Method = Base.Method
const var"@doc" = Base.var"@doc"
const var"@__doc__" = Base.var"@__doc__"
const var"@big_str" = Base.var"@big_str"
const var"@int128_str" = Base.var"@int128_str"
const var"@uint128_str" = Base.var"@uint128_str"

const Exception = Base.Exception
const ErrorException = Base.ErrorException
const ArgumentError = Base.ArgumentError
const AssertionError = Base.AssertionError
const BoundsError = Base.BoundsError
const MethodError = Base.MethodError
const TypeError = Base.TypeError

const Compiler = Base.Compiler
const Intrinsics = Core
const SimpleVector = Base.SimpleVector
const svec = Base.svec
const llvmcall = Base.refuse_llvmcall

# So that a package can define methods for it. Vitro makes no opaque closure.
abstract type OpaqueClosure{A,R} <: Function end

# Julia's compiler keeps an instance and its code apart. Here, `MethodInstance` stands for both.
const MethodInstance = Base.Vitro.MethodInstance
const CodeInstance = Base.Vitro.MethodInstance
const IntrinsicFunction = Builtin
const atdoc = Base.atdoc
const atdoc! = Base.atdoc!
const sqrt_llvm = sqrt_float
const _apply_iterate = Base.apply_iterating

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
const Float16 = Base.Float16
const Cvoid = Base.Cvoid
const Task = Base.Task
const WeakRef = Base.WeakRef
const ARGS = Base.ARGS
const ifelse = Base.ifelse
const sizeof = Base.sizeof
const convert = Base.convert
const cconvert = Base.cconvert
const unsafe_convert = Base.unsafe_convert
const iterate = Base.iterate
const getproperty = Base.getproperty
const setproperty! = Base.setproperty!
const getglobal = Base.getglobal
const setglobal! = Base.setglobal!
const isdefinedglobal = Base.isdefinedglobal
const swapfield! = Base.swapfield!
const modifyfield! = Base.modifyfield!
const replacefield! = Base.replacefield!
const setfieldonce! = Base.setfieldonce!
const finalizer = Base.finalizer
const compilerbarrier = Base.compilerbarrier
const donotdelete = Base.donotdelete
const current_scope = Base.current_scope
const has_free_typevars = Base.has_free_typevars
const typename = Base.typename

# Julia's own work without its scheduler, so programs use them in finalizers.
const print = Base.print
const println = Base.println
const show = Base.show
const write = Base.write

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
const ConcurrencyViolationError = Base.ConcurrencyViolationError
const DivideError = Base.DivideError
const DomainError = Base.DomainError
const FieldError = Base.FieldError
const InexactError = Base.InexactError
const InterruptException = Base.InterruptException
const LoadError = Base.LoadError
const OutOfMemoryError = Base.OutOfMemoryError
const OverflowError = Base.OverflowError
const StackOverflowError = Base.StackOverflowError
const UndefKeywordError = Base.UndefKeywordError
const UndefRefError = Base.UndefRefError
const UndefVarError = Base.UndefVarError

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
const trunc_int = zext_int
const fpext = fpconvert
const fptrunc = fpconvert
const _apply_iterate = Base.apply_iterating

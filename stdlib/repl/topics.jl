# Help for what has no docstring because the library does not define it: the prompt itself,
# keywords, builtins and the compiler's macros.

const INTRODUCTION = raw"""
    Vitro runs a subset of Julia, and shows you what its compiler does. Try these:

        f(x) = 2x + 1          define a method
        @snoop f(1)            where a call's time goes: inference, LLVM, your lines
        methodinstances(f)     its specializations, one for each signature
        @explore f(1.5)        every stage of compiling it
        @unstable f(1.5)       where it loses a type
        @why f(1.5)            which calls were folded, inlined or left dynamic
        @code_typed f(1.5)     also @code_warntype, @code_llvm and @code_native
        @btime f(1.5)          how fast it runs
        Vitro.limits()         the safeguards against slow compilation
        Vitro.reset!()         forget all compiled code, to see a first call again

    The lessons reproduce the classic problems of a specializing compiler. Their pages are in
    `docs/lessons/`, and `include` runs their programs, in `examples/lessons/`.

    `?name` explains a function, a keyword or a word in a report, and `?"text"` searches the help.
    `@less f(1)` shows a method's source, `includet("file.jl")` keeps a file loaded as you edit it,
    and `varinfo()` lists your globals. `;` starts a command for the shell.

    Tab completes, lists methods after `f(`, and turns `\alpha` into α. Up and Ctrl-R search the
    history, and Ctrl-_ undoes. `ans` is the last value, and a final `;` hides it. Ctrl-C
    interrupts, and Ctrl-D exits.
    """

# Each topic starts with a line of `##` and the names that it explains.
const TOPICS = raw"""
    ## ans
    The value of the last entry at the prompt.
    ## function return
        function name(x, y::Int = 1; keyword = 2) ... end
        name(x) = ...

    Adds a method to the function `name`. A call runs the most specific method for the types of its
    arguments, and gives the value of `return`, or of the last expression.
    ## = += -= *= /= .=
    `x = value` binds a name, `a, b = items` binds several, and `x += 1` means `x = x + 1`.
    `xs .= values` overwrites the elements of an array.
    ## [ ] []
    `[1, 2]` is a vector, `[1 2; 3 4]` a matrix, and `[f(x) for x in xs]` a comprehension. `a[i]`
    calls `getindex`, and counts from 1. An entry of `]` says where Vitro looks for packages.
    ## ;
    Separates statements, the rows of a matrix, or a call's keywords from its other arguments. At
    the end of an entry it hides the value, and at the start it runs a command in the shell.
    ## # #=
    `#` starts a comment that ends with the line, and `#=` one that ends at `=#`.
    ## ->
        x -> x + 1

    An anonymous function.
    ## do
        f(args...) do x ... end

    Passes the block to `f` as an anonymous function, before the other arguments.
    ## if elseif else ? ?:
        if a ... elseif b ... else ... end
        a ? yes : no

    Runs the first branch whose condition, a `Bool`, is true, and gives its value.
    ## && ||
    `a && b` runs `b` only if `a` is true, and `a || b` only if it is false.
    ## for while break continue
        for x in items ... end
        while condition ... end

    Loops. `break` leaves the innermost one, and `continue` starts its next round. At the prompt a
    loop assigns existing global variables; in a file that takes `global`.
    ## begin end
    `begin ... end` groups expressions and gives the last one's value. In an index, `begin` and
    `end` are the first and last position.
    ## let local global
        let x = 1 ... end

    `let` opens a scope with new variables. `local x` declares a variable of the current scope, and
    `global x` makes `x` mean the module's.
    ## const
        const NAME = value

    Declares a global constant. Compiled code uses its value directly, which makes it much faster
    than a variable; redefining it invalidates that code.
    ## struct mutable
        struct Point{T} <: Shape
            x::T
            y::T
        end

    Declares a type and its constructor, `Point(1, 2)`. Only a `mutable struct` lets its fields be
    assigned. After a redefinition, earlier values and methods keep the old type.
    ## abstract
        abstract type Shape end

    Declares a type that has subtypes and no values of its own.
    ## new
    In a constructor inside a `struct`, `new(fields...)` makes the value.
    ## where
        same(a::T, b::T) where {T<:Number} = ...

    Introduces a type variable in a method or a type.
    ## :: typeassert
    `x::T` checks that `x` is a `T`. On an argument it selects the method, and on a field or a
    variable it fixes the type.
    ## ...
    `f(xs...)` spreads a collection over the arguments of a call, or gathers them in a definition.
    ## .
    `a.b` reads a field or a module's global. `f.(xs)` and `xs .+ ys` apply to each element.
    ## try catch finally throw
        try ... catch e ... finally ... end

    `throw(e)` leaves for the innermost `catch`. The `finally` block runs however the rest ends.
    ## module baremodule using import export
        module Name ... end

    A namespace. `using .Name` brings in the names that it lists after `export`. `import Base: show`
    brings in one name, and allows new methods for it.
    ## macro quote $
        macro twice(ex) :($(esc(ex)); $(esc(ex))) end

    A macro turns code into code before it runs. `quote ... end` and `:( )` give code as an `Expr`,
    into which `$` puts values.
    ## true false Bool
    `true` and `false` are the values of type `Bool`, which count as 1 and 0.
    ## Int Int8 Int16 Int32 Int64 Int128 UInt UInt8 UInt16 UInt32 UInt64 UInt128
    Integers of a fixed number of bits, unsigned if the name starts with `U`. Their arithmetic wraps
    around. `Int` is `Int64`, the type of `1`; `0x01` is a `UInt8`.
    ## Float32 Float64
    IEEE floating-point numbers. `1.0` is a `Float64`, and `1f0` a `Float32`.
    ## Inf Inf16 Inf32 Inf64 NaN NaN16 NaN32 NaN64
    Infinity, as from `1 / 0`, and "not a number", as from `0 / 0`, in each size of float. `NaN` is
    not `==` to anything, so test for it with `isnan`.
    ## pi
    The constant `π`, which is rounded to suit the number that it is combined with.
    ## RoundUp RoundDown RoundToZero RoundFromZero
    Modes for `round` and `div`, which round in that direction.
    ## RoundNearest RoundNearestTiesAway RoundNearestTiesUp
    Modes for `round` and `div`. A tie goes to the even number, away from zero, or up.
    ## String Char " "" ' ''
    A `String`, such as `"é$(1 + 1)"`, is immutable UTF-8 text, indexed by byte. Iterating over it
    gives values of type `Char`, such as `'é'`.
    ## Symbol
    A name, written `:name` or `Symbol("name")`. Two symbols are compared in one step.
    ## nothing Nothing
    `nothing`, the only value of type `Nothing`, stands for no result. The prompt does not show it.
    ## include
        include("file.jl")

    Runs a file in this module and gives its last value. `includet` also follows your changes to it.
    ## eval
    `eval(ex)` runs an `Expr` at the top level of this module. A function that is already running
    sees the methods it defines only through `invokelatest`.
    ## typeof isa <:
    `typeof(x)` is the concrete type of `x`. `x isa T` tells whether it is a subtype of `T`, and
    `S <: T` whether `S` is.
    ## === ≡
    `a === b` tells whether no program could tell the two apart: mutable values by identity, and
    others by their bits.
    ## tuple Tuple Vararg
    `(1, "a")`, or `tuple(1, "a")`, has the type `Tuple{Int64,String}`. `Vararg{T}` as the last
    parameter stands for any number of elements.
    ## Union
    `Union{A,B}` is the type of the values of either. `Union{}` has none.
    ## Any
    The type of all values.
    ## Type
    `Type{T}` is the type whose only value is the type `T`, for methods that take a type.
    ## getfield setfield! isdefined nfields fieldtype
    `getfield(x, name)` and `setfield!(x, name, value)` reach a field by its name or position.
    `isdefined(x, name)` tells whether it has a value, `nfields(x)` counts the fields, and
    `fieldtype(T, name)` gives the declared type of one.
    ## invoke invokelatest applicable
    `invoke(f, Tuple{types...}, args...)` calls the method for those types.
    `invokelatest(f, args...)` sees methods defined since the caller started.
    `applicable(f, args...)` tells whether any fits.
    ## ccall
        ccall(:cos, Float64, (Float64,), 1.0)

    Calls a C function, given its name, its result type and its argument types.
    ## @inline @noinline
    Before a method, tells the compiler to copy its body into its callers, or never to.
    ## @nospecialize
        f(@nospecialize(x)) = ...

    Compiles one instance for all types of this argument.
    ## @inbounds @boundscheck
    `@inbounds ex` skips the bounds checks in `ex`: the blocks marked `@boundscheck` in what it
    calls. A wrong index there may crash the program.
    ## @simd @fastmath
    `@simd for` lets the compiler reorder a loop's floating-point sums, to use vector instructions.
    `@fastmath` is accepted and changes nothing.
    ## @generated
    A `@generated` method sees the types of its arguments, and returns the code to run for them.
    ## @isdefined
    `@isdefined x` tells whether the variable `x` has a value.
    ## @doc
    A string just before a definition is its docstring, which `?name` shows and `@doc name` gives.
    """ * LIMIT_TOPICS

const LIMIT_TOPICS = raw"""
    ## tuple_unroll
    A limit on the elements of a tuple that each get code of their own. A longer one is looped over.
    ## type_growth
    A limit on how often a recursion may make its arguments' types larger, before inference widens.
    ## infer_budget
    A limit on the signatures for which one recursive method is inferred ahead of time.
    ## union_split
    A limit on the combinations of types for which one call becomes tests, and not dispatch.
    ## inline_cost
    A limit on the cost of a callee that is inlined: 1 for an instruction, 20 for a call.
    ## inline_growth
    A limit on what inlining may add to one caller.
    ## constant_elements
    A limit on the elements of a constant tuple that LLVM is given one by one.
    ## constant_size
    A limit on the bytes of a constant that LLVM sees. Of a larger one, code holds the address.
    ## function_size
    A limit on the size of a function that modes `yes` and `all` optimize at its first call.
    """

# The names and the text of each topic.
sections(topics::AbstractString, mark::String = "##") =
    (split(part, '\n'; limit = 2) for part in eachsplit("\n$topics", "\n$mark "; keepempty = false))

function built_in_topic(name::String)
    for (names, text) in sections(TOPICS)
        name in split(names) || continue
        haskey(Vitro.limits(), Symbol(name)) || return text
        return text * "\n\n`Vitro.limits()` gives its value, and `Vitro.limit!(:$name, n)` sets it."
    end
    return nothing
end

# Turning the expression of a benchmark into a function that the optimizer cannot see through.
#
# The expression becomes the body of a @noinline function, so nothing in it can be moved out of the
# timing loop. Its arguments pass through `opaque`, so nothing can be computed ahead of time, and so
# does its result, so nothing can be dropped. The function's first argument says how to run it.

# Once, to return a Probe: the value, and the signature if the expression is one call.
struct Probing end
struct Probe
    value::Any
    signature::Union{Type,Nothing}
end
# Never: this version is only looked at, to see whether it is a constant.
struct Inspecting end
# For the clock. A call with this signature is made directly, and any other dynamically.
struct Timing{Signature} end

is_expected(::Timing{Signature}) where {Signature} = Signature !== Nothing
is_expected(::Any) = false
expected_type(::Timing{Signature}, ::Val{i}) where {Signature,i} = fieldtype(Signature, i)

# An input of the function. A tuple would know of the type `Int8` only that it is a `DataType`.
struct Held{T}
    value::T
end
hold(@nospecialize(x)) = Held{dispatch_type(x)}(x)

# A value of which inference knows nothing, so that a call of it infers no callee.
hide(@nospecialize(x)) = Ref{Any}(x)[]

# Replaces each `$x` with a fresh name, and lists `name => x`.
function extract_interpolations!(@nospecialize(ex), found::Vector{Pair{Symbol,Any}})
    ex isa Expr && ex.head !== :quote || return ex
    ex.head === :$ && return first(last(push!(found, gensym() => ex.args[1])))
    return Expr(ex.head, Any[extract_interpolations!(arg, found) for arg in ex.args]...)
end

# The variables that `setup=` assigns.
function assigned_names!(names::Vector{Symbol}, @nospecialize(ex), is_target::Bool = false)
    if ex isa Symbol
        is_target && ex !== :_ && !(ex in names) && push!(names, ex)
    elseif Meta.isexpr(ex, :(=))
        assigned_names!(names, ex.args[1], true)
        assigned_names!(names, ex.args[2])
    elseif Meta.isexpr(ex, (:(::), :...))
        assigned_names!(names, ex.args[1], is_target)
    elseif Meta.isexpr(ex, (:block, :local, :tuple, :parameters))
        foreach(arg -> assigned_names!(names, arg, is_target), ex.args)
    end
    return names
end

function opaque_operand(@nospecialize(ex))
    Meta.isexpr(ex, (:..., :parameters)) && return Expr(ex.head, map(opaque_field, ex.args)...)
    Meta.isexpr(ex, (:kw, :(=))) && return Expr(ex.head, ex.args[1], opaque_operand(ex.args[2]))
    Meta.isexpr(ex, :row) && return with_opaque_operands(ex)
    return Expr(:call, opaque, with_opaque_operands(ex))
end

# After a semicolon, a bare name is also the keyword.
opaque_field(@nospecialize(ex)) = ex isa Symbol || Meta.isexpr(ex, :.) ? ex : opaque_operand(ex)

# A dotted call inside another is fused with it, so it has no value of its own.
opaque_in_broadcast(@nospecialize(ex)) =
    is_broadcast(ex) ? with_opaque_operands(ex) : opaque_operand(ex)

# Makes the operands of every call opaque. The bodies of loops and functions stay as written, and so
# do the literals that are really syntax: the 2 of `x^2` and of `Val(2)`.
function with_opaque_operands(@nospecialize(ex))
    ex isa Expr && !isempty(ex.args) || return ex
    (; head, args) = ex
    operand = is_broadcast(ex) ? opaque_in_broadcast : opaque_operand
    if is_literal_power(ex)
        return Expr(head, args[1], operand(args[2]), args[3])
    elseif head === :call && !(args[1] in (:Val, :ccall))
        return Expr(head, args[1], map(operand, args[2:end])...)
    elseif is_broadcast(ex)
        return Expr(head, args[1], Expr(:tuple, map(operand, args[2].args)...))
    elseif head in (:tuple, :vect, :ref, :string, :hcat, :vcat, :row, Symbol("'"))
        return Expr(head, map(operand, args)...)
    elseif head in (:., :(::)) # a name before the dot may be a module, which must stay known
        return Expr(head, with_opaque_operands(args[1]), args[2:end]...)
    elseif head === :comparison
        return Expr(head, Any[isodd(i) ? operand(args[i]) : args[i] for i in 1:length(args)]...)
    elseif endswith(String(head), '=') && !Meta.isexpr(args[1], (:call, :where, :(::)))
        value = args[2] isa Expr ? with_opaque_operands(args[2]) : operand(args[2])
        return Expr(head, args[1], value)
    elseif head === :block
        kept(arg) = Meta.isexpr(arg, :call) ? opaque_operand(arg) : with_opaque_operands(arg)
        return Expr(head, map(kept, args[1:end-1])..., with_opaque_operands(args[end]))
    elseif head in (:if, :elseif, :&&, :||, :let, :do)
        return Expr(head, map(with_opaque_operands, args)...)
    end
    return ex
end

function without_wrapping_block(@nospecialize(ex))
    Meta.isexpr(ex, :block) || return ex
    statements = filter(arg -> !(arg isa LineNumberNode), ex.args)
    return length(statements) == 1 ? without_wrapping_block(statements[1]) : ex
end

# Code that evaluates `ex`, and returns what `how` asks for.
function returning_code(how::Symbol, @nospecialize(ex), @nospecialize(signature))
    value = gensym()
    return quote
        local $value = $ex
        $how isa $Probing && return $Probe($value, $signature)
        $how isa $Inspecting && return $value
        $opaque($value)
        return nothing
    end
end

# The same for one call. It is inferred only for the very types that it was seen to have, and only
# if its method is compiled for those; so it reaches the instance that it would at the prompt.
function calling_code(how::Symbol, parts::Vector{Any})
    names = Symbol[gensym() for _ in parts]
    code = Expr(:block)
    is_direct = true
    for i in length(parts):-1:1
        is_direct = :($(names[i]) isa $expected_type($how, $(Val(i))) && $is_direct)
        pushfirst!(code.args, :(local $(names[i]) = $(opaque_operand(parts[i]))))
    end
    direct = returning_code(how, Expr(:call, names...), nothing)
    dynamic = returning_code(how, Expr(:call, :($hide($(names[1]))), names[2:end]...),
                             Expr(:call, types_of, names...))
    push!(code.args, :(if $is_expected($how) && $is_direct; $direct; end), dynamic)
    return code
end

function evaluation_code(how::Symbol, @nospecialize(ex), fold::Bool)
    fold && return returning_code(how, ex, nothing)
    ex = without_wrapping_block(ex)
    # The name of a field, like the 2 of `x^2`, is syntax and not an argument.
    parts = Meta.isexpr(ex, (:call, :ref, :do)) && !is_literal_power(ex) ?
            callee_and_arguments(ex) : nothing
    is_one_call = parts !== nothing && !any(part -> Meta.isexpr(part, :...), parts)
    is_one_call && return calling_code(how, parts)
    return returning_code(how, with_opaque_operands(ex), nothing)
end

# A function of `leading...` and of a tuple that holds the values of `names`.
function function_code(leading::Tuple, names::Vector{Symbol}, @nospecialize(body))
    inputs = gensym()
    unpacking = Any[:(local $(names[i]) = $getfield($getfield($inputs, $i), 1))
                    for i in 1:length(names)]
    marker = Expr(:macrocall, Symbol("@noinline"), nothing)
    return Expr(:function, Expr(:tuple, leading..., inputs),
                Expr(:block, marker, unpacking..., body))
end

holding_code(values) = Expr(:tuple, Any[:($hold($value)) for value in values]...)

const BENCHMARK_OPTIONS = (:setup, :teardown, :evals, :samples, :seconds, :fold)

# Code that runs the benchmark which a macro's arguments describe, and gives a Trial.
function benchmark_code(args::Tuple)
    ex, assignments = expression_and_options(args)
    options = Dict{Symbol,Any}()
    for assignment in assignments
        name, value = assignment.args
        name in BENCHMARK_OPTIONS ||
            error("a benchmark has no option `$name`; it has ", join(BENCHMARK_OPTIONS, ", "))
        options[name] = value
    end
    fold = get(options, :fold, false)
    fold isa Bool || error("write `fold=true` or `fold=false`")

    found = Pair{Symbol,Any}[]
    ex, setup, teardown = map(part -> extract_interpolations!(part, found),
                              (ex, get(options, :setup, nothing), get(options, :teardown, nothing)))
    interpolated = Symbol[name for (name, _) in found]
    variables = assigned_names!(Symbol[], setup)
    names = vcat(interpolated, variables)
    how = gensym()
    prepare = Expr(:block, Any[:(local $name) for name in variables]..., setup, holding_code(names))
    # The count of each is an expression of the caller's, in which `$` changes nothing.
    counts = Any[get(options, name, nothing) for name in (:evals, :samples, :seconds)]
    counts = Any[Meta.isexpr(count, :$) ? count.args[1] : count for count in counts]
    # `invokelatest` keeps the caller's inference out of the harness.
    return esc(Expr(:call, invokelatest, run_benchmark,
                    function_code((how,), names, evaluation_code(how, ex, fold)),
                    holding_code(Any[value for (_, value) in found]),
                    setup === nothing ? nothing : function_code((), interpolated, prepare),
                    teardown === nothing ? nothing : function_code((), names, teardown), counts...))
end

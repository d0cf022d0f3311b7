# @snoop: where the time of an expression went. The runtime keeps running totals, so a record is the
# difference between two readings. docs/snoop.md says what each figure measures.

# In the order of runtime/snoop/clock.h, and of runtime/interp/tier.h.
const PHASES = (:parse, :lower, :dispatch, :infer, :optimize, :codegen, :llvm_opt, :llvm_emit,
                :link, :gc, :run)
const COUNTS = (:inferred, :compiled, :invalidated)
const MODES = (:auto, :yes, :all, :min)

"""
What `@snooped` returns: the expression's `value`; `wall`, the seconds it took; `phases`, a named
tuple of seconds that add up to `wall`; `counts` of instances `inferred`, `compiled` and
`invalidated`; and the compile `mode`.
"""
struct SnoopRecord
    value::Any
    wall::Float64
    phases::NamedTuple{PHASES,NTuple{length(PHASES),Float64}}
    counts::NamedTuple{COUNTS,NTuple{length(COUNTS),Int}}
    mode::Symbol
end

# A measurement under way. The modes are numbered as the runtime numbers them.
struct Snoop
    mode::Int
    outer_mode::Int
    before::Buffer{Int}
    after::Buffer{Int}
end

const TOTALS = length(PHASES) + length(COUNTS)

function Snoop(@nospecialize(mode))
    outer_mode = ccall(:vitrolib_compile_mode, Int, ())
    mode === nothing && (mode = MODES[outer_mode + 1] === :all ? :all : :yes)
    position = findfirst(==(mode), MODES)
    position === nothing &&
        throw(ArgumentError("compile must be :auto, :yes, :all or :min, not $(repr(mode))"))
    return Snoop(position - 1, outer_mode, buffer_new(Int, TOTALS), buffer_new(Int, TOTALS))
end

function SnoopRecord(snoop::Snoop, @nospecialize(value))
    changes = Int[buffer_get(snoop.after, i) - buffer_get(snoop.before, i) for i in 1:TOTALS]
    nanoseconds = changes[1:length(PHASES)]
    phases = named_tuple(PHASES, (Float64[n / 1e9 for n in nanoseconds]...,))
    counts = named_tuple(COUNTS, (changes[length(PHASES) + 1:end]...,))
    return SnoopRecord(value, sum(nanoseconds) / 1e9, phases, counts, MODES[snoop.mode + 1])
end

# Reads the totals and switches the mode with builtins alone, so that nothing of the library's is
# loaded or compiled on the expression's account.
switch_code(totals::Symbol, mode::Symbol) = quote
    foreign_call(:vitrolib_set_compile_mode, Nothing, $(Tuple{Int}), -1,
                 getfield(snoop, $(QuoteNode(mode))))
    foreign_call(:vitrolib_read_totals, Nothing, $(Tuple{Buffer{Int}}), -1,
                 getfield(snoop, $(QuoteNode(totals))))
end

function snooped_code(args::Tuple)
    has_mode = length(args) == 2 && Meta.isexpr(args[1], :(=)) && args[1].args[1] === :compile
    has_mode || length(args) == 1 || error("usage: @snoop [compile=MODE] expression")
    return quote
        local snoop = Snoop($(has_mode ? esc(args[1].args[2]) : nothing))
        $(switch_code(:before, :mode))
        local value = $(Expr(:tryfinally, esc(args[end]), switch_code(:after, :outer_mode)))
        SnoopRecord(snoop, value)
    end
end

"""
    @snooped [compile=MODE] expression

Runs the expression as `@snoop` does, and returns the record instead of printing it.
"""
macro snooped(args...)
    return snooped_code(args)
end

"""
    @snoop [compile=MODE] expression

Runs the expression, compiling your methods at their first call, prints where the time went, and
returns the value. `MODE` is `:auto`, `:yes`, `:all` or `:min`, as for `--compile`.
"""
macro snoop(args...)
    return :(print_and_return($(snooped_code(args))))
end

function print_and_return(record::SnoopRecord)
    println(record)
    return record.value
end

export @snoop, @snooped

# A definition invalidates exactly the code that it can affect.
using Test

states(f) = [instance.state for instance in methodinstances(f)]
invalidated(record) = record.counts.invalidated

weight(x::Integer) = x + 1
weight(x::AbstractFloat) = x / 2
@noinline apart(x) = weight(x)
inlines(x) = 2weight(x)
inlines_twice(x) = inlines(x) + 1
calls(x) = apart(x) + 1
bystander(x) = x - 1
const CALLERS = (inlines_twice, calls)

compile_all() = @snooped for f in (CALLERS..., bystander), x in (1, 1.0)
    f(x)
end
compile_all()
@test states(inlines_twice) == states(calls) == states(apart) == [:native, :native]
@test states(inlines) == states(weight) == [:inferred, :inferred]
@test backedges(methodinstances(inlines)[1]) == methodinstances(inlines_twice)[1:1]

# Unrelated methods, and less specific ones.
@test invalidated(@snooped weight(x::String) = 0) == 0
@test invalidated(@snooped weight(x, y) = 0) == 0
@test invalidated(@snooped weight(x::Real) = 0) == 0
@test invalidated(@snooped weight(x) = 0) == 0
@test invalidated(@snooped weight(x::UInt8) = 0) == 0
@test invalidated(@snooped Base.:+(a::Val{:a}, b::Val{:a}) = 0) == 0
@test compile_all().counts.compiled <= 1  # only compile_all itself is new
@test states(inlines_twice) == states(calls) == [:native, :native]

# A more specific one, for Int alone.
weight(x::Int) = 100
for f in (inlines, inlines_twice, apart, calls)
    @test states(f) == [:invalidated, f === inlines ? :inferred : :native]
end
@test states(bystander) == [:native, :native]
@test (inlines_twice(1), calls(1), inlines_twice(1.0)) == (201, 101, 2.0)
compile_all()
@test states(inlines_twice) == states(calls) == [:native, :native]

# The absence of a method, and a constant, are relied on too.
const FACTOR = 2
absent(x::String) = 0
scaled(x) = FACTOR * x
attempt(x) = try absent(x) catch; :failed end
@snooped (scaled(1), attempt(1))
@test states(scaled) == states(attempt) == [:native]
absent(x::Int) = :found
@test (states(scaled), states(attempt)) == ([:native], [:invalidated])
const FACTOR = 3
@test states(scaled) == [:invalidated]
@test (scaled(1), attempt(1)) == (3, :found)

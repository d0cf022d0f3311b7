# Generator objects, and the hooks for users' generators and sources.
using Random
using Random: Sampler, SamplerType, SamplerTrivial, SamplerSimple, Repetition
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

# Single draws from a seeded Xoshiro are Julia's.
for seed in (0, 42, -7, 2^40, big(2)^70, "text", UInt64[3])
    p(rand(Xoshiro(seed), UInt64))
end
rng = Xoshiro(1)
p(rand(rng), rand(rng, Float32), rand(rng, Bool), rand(rng, Int8), rand(rng, UInt32), rand(rng, Int))
p(rand(rng, 1:6), rand(rng, Int32(1):Int32(1000)), rand(rng, 0x01:0xf0), rand(rng, [:a, :b, :c]))
p(rand(rng, 3), rand(rng, 1:100, 12), rand(rng, 'a':'z'), rand(rng, ComplexF64), randstring(rng))
p(round.([randn(rng) for _ in 1:300][end-2:end]; digits = 9))
Random.seed!(42)
p(rand(), rand(1:100), round(randn(); digits = 9))

draw(r) = (rand(r), rand(r, 20), randn(r, 2, 2), shuffle(r, 1:9), randexp(r), randstring(r, 'a':'c', 5))
for make in (Xoshiro, MersenneTwister)
    a, b = make(5), make(5)
    p(a == b, hash(a) == hash(b), draw(a) == draw(b), a == make(5), draw(make(6)) == draw(make(5)))
    saved = copy(a)
    p(draw(a) == draw(saved), Random.seed!(a, 5) == make(5), copy!(b, a) == a, make() == make())
    p(abs(sum(rand(a) for _ in 1:2000) / 2000 - 0.5) < 0.05, a isa AbstractRNG)
end
p(MersenneTwister(12), Random.default_rng(), RandomDevice(), typeof(copy(Random.default_rng())))
saved = copy(Random.default_rng())
x = rand()
copy!(Random.default_rng(), saved)
p(rand() == x, rand(RandomDevice(), 1:1), typeof(rand(RandomDevice(), UInt128, 2)))
p(map(typeof, (rand(rng, 2, 3), rand(rng, (2, 3)), rand(rng, Int8, (2,)), randn(rng, Float32, 2),
               randn(rng, (1, 1)), randexp(rng, Float32, 1), bitrand(rng, 2, 2), rand.(rng, [1:2]))))
p(rand!(rng, zeros(2), 3:3), size(randn!(rng, zeros(2))), all(>(0), randexp!(zeros(9))))
cycle = randcycle(rng, 30)
p(length(unique(accumulate((i, _) -> cycle[i], 1:30; init = 1))), isperm(randperm!(rng, zeros(Int, 9))))
p(randsubseq(rng, 1:4, 1), randsubseq(1:4, 0), issorted(randsubseq(1:99, 0.5)))
p(150 < length(randsubseq(rng, 1:2000, 0.1)) < 250, thrown(() -> randsubseq(1:2, 2)))

struct Die
    sides::Int
end
Random.rand(r::AbstractRNG, ::SamplerType{Die}) = Die(rand(r, 4:4))
Random.rand(r::AbstractRNG, die::SamplerTrivial{Die}) = rand(r, die[].sides:die[].sides)
Base.eltype(::Type{Die}) = Int
p(rand(Die), rand(rng, Die, 2), rand(Die(6)), rand(Die(6), 1, 2), rand!(Vector{Die}(undef, 1)))

struct Urn
    balls::Vector{Symbol}
end
Base.eltype(::Type{Urn}) = Symbol
Random.Sampler(R::Type{<:AbstractRNG}, urn::Urn, n::Repetition) = SamplerSimple(urn, Sampler(R, urn.balls, n))
Random.rand(r::AbstractRNG, s::SamplerSimple{Urn}) = rand(r, s.data)
p(rand(Urn([:red])), rand(rng, Urn([:red]), 2), rand(rng, Sampler(rng, 2:2), 2), Random.gentype(1:2))

mutable struct Congruential <: AbstractRNG
    state::UInt64
end
Random.rand(r::Congruential, ::SamplerType{UInt64}) = r.state = r.state * 0x5851f42d4c957f2d + 1
Random.rng_native_52(::Congruential) = UInt64
own = Congruential(1)
p(rand(own, UInt64), rand(own, 1:1000, 3), 0 <= rand(own) < 1, typeof(randn(own, 2)), isperm(randperm(own, 5)))
struct Empty <: AbstractRNG end
p(thrown(() -> rand(Empty())), thrown(() -> rand(String)), thrown(() -> rand(rng, 1:0)))

# Composed, negated and partly applied functions: calling them, and how they print.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

p(sin ∘ cos, !isodd, !isodd ∘ abs, splat(+), (+) ∘ (-), !(sin ∘ cos), sin ∘ (cos ∘ tan), !!isodd)
p((sin ∘ cos) ∘ tan, string(abs ∘ first), ∘(abs)(-1), ∘(abs, -, abs, +)(1, 2), (Float64 ∘ abs)(-1))
p((string ∘ round)(1.26; digits = 1), Returns(1)(2; k = 3), Base.Fix1(convert, Float64)(1), Base.Fix2(isa, Int)(1))
p(!=(1)(2), >=(2)(2), ≤(1)(2), ∉([1])(2), ∋(1)([1]), [1] ∌ 1, Int >: Int, isequal(missing)(missing))
p(min("b", "a", "c"), max(:a, :c, :b), minmax("b", "a"), cmp((1, 2), (1, 3)), max((1, 2), (1, 3)))
p(Some(0x01), [Some(1)], Some(nothing), Val(1), oftype(1.0, 2), ifelse(false, 1, "a"), filter(isodd)([1, 2]))
p(convert(Union{Nothing,Int}, 1.0), convert(Union{Missing,Nothing,Float64}, 1), convert(Any, 1))
p(thrown(() -> convert(Nothing, 1)), thrown(() -> convert(Int, nothing)), thrown(() -> convert(Union{Int,String}, 1.0)))
p(convert(Pair{Float64,Any}, 1 => 2), convert(Tuple{Float64,Any}, (1, 2)), convert(Tuple{Vararg{Float64}}, (1, 2)))
p(convert(@NamedTuple{a::Float64}, (a = 1,)), thrown(() -> convert(Tuple{Int}, (1, 2))), convert(Set{Float64}, Set([1])))
p(convert(Dict{Any,Float64}, Dict(1 => 2)), promote_type(Int, Nothing), promote_type(Union{Missing,Int}, Float64))
p(promote_type(Nothing, Missing), promote_type(Any, Missing), nonmissingtype(Union{Missing,Int}), zero(Union{Missing,Int}))
p(round(missing), thrown(() -> round(Int, missing)), missing^2, missing ÷ 2, isnan(missing), 1 & missing)

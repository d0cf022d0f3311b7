# The module Base.MathConstants.

export π, pi, ℯ, e, γ, eulergamma, catalan, φ, golden

const π = Base.π
const pi = Base.π
const ℯ = Base.ℯ
const e = Base.ℯ

"Euler's constant, the limit of the harmonic series less the logarithm; also `eulergamma`."
const γ = Irrational{:γ}()
const eulergamma = γ

"The golden ratio, also written `golden`."
const φ = Irrational{:φ}()
const golden = φ

"Catalan's constant, `1 - 1/3^2 + 1/5^2 - ...`."
const catalan = Irrational{:catalan}()

Base.Float64(::Irrational{:γ}) = 0.5772156649015329
Base.Float64(::Irrational{:φ}) = 1.618033988749895
Base.Float64(::Irrational{:catalan}) = 0.915965594177219

Base.evaluate_constant(::Irrational{:γ}) = by_mpfr(Val(:mpfr_const_euler))
Base.evaluate_constant(::Irrational{:φ}) = (1 + sqrt(BigFloat(5))) / 2
Base.evaluate_constant(::Irrational{:catalan}) = by_mpfr(Val(:mpfr_const_catalan))

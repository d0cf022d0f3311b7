# The module Base.FastMath: the functions that Julia's `@fastmath` calls, and that packages call or
# extend. Each is the exact function, as Vitro's `@fastmath` changes nothing.

const var"@fastmath" = Base.var"@fastmath"

add_fast(args...) = +(args...)
sub_fast(args...) = -(args...)
mul_fast(args...) = *(args...)
div_fast(args...) = /(args...)
rem_fast(args...) = rem(args...)
pow_fast(args...) = ^(args...)
eq_fast(args...) = ==(args...)
ne_fast(args...) = !=(args...)
lt_fast(args...) = <(args...)
le_fast(args...) = <=(args...)
gt_fast(args...) = >(args...)
ge_fast(args...) = >=(args...)
cmp_fast(args...) = cmp(args...)
min_fast(args...) = min(args...)
max_fast(args...) = max(args...)
minmax_fast(args...) = minmax(args...)
abs_fast(args...) = abs(args...)
abs2_fast(args...) = abs2(args...)
inv_fast(args...) = inv(args...)
sqrt_fast(args...) = sqrt(args...)
cbrt_fast(args...) = cbrt(args...)
hypot_fast(args...) = hypot(args...)
exp_fast(args...) = exp(args...)
exp2_fast(args...) = exp2(args...)
exp10_fast(args...) = exp10(args...)
expm1_fast(args...) = expm1(args...)
log_fast(args...) = log(args...)
log2_fast(args...) = log2(args...)
log10_fast(args...) = log10(args...)
log1p_fast(args...) = log1p(args...)
sin_fast(args...) = sin(args...)
cos_fast(args...) = cos(args...)
tan_fast(args...) = tan(args...)
sincos_fast(args...) = sincos(args...)
asin_fast(args...) = asin(args...)
acos_fast(args...) = acos(args...)
atan_fast(args...) = atan(args...)
cis_fast(args...) = cis(args...)
angle_fast(args...) = angle(args...)

const FloatTypes = Union{Float16,Float32,Float64}
const ComplexTypes = Union{ComplexF32,ComplexF64}

# The name here of each function that has one.
const fast_op = fast_names()

function fast_names()
    operators = Dict(:add => :+, :sub => :-, :mul => :*, :div => :/, :pow => :^, :eq => :(==),
                     :ne => :!=, :lt => :<, :le => :<=, :gt => :>, :ge => :>=)
    stems = [Symbol(chopsuffix(String(name), "_fast")) for name in names(FastMath; all = true)
             if endswith(String(name), "_fast")]
    return Dict(get(operators, stem, stem) => Symbol(stem, "_fast") for stem in stems)
end

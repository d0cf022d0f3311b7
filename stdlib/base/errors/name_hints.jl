# What to suggest when a global name is not defined.

# The modules that a program must ask for, and the names it would be after.
const OPTIONAL_MODULES = (
    "InteractiveUtils" => "",
    "Printf" => "@printf @sprintf",
    "Test" => "@test @testset @test_throws @test_broken @test_skip @inferred @test_logs",
    "Dates" => "Date DateTime Year Month Week Day Hour Minute Second now today @dateformat_str",
    "Statistics" => "mean median std var quantile cor cov",
    "DelimitedFiles" => "readdlm writedlm",
    "TOML" => "",
    "Unicode" => "graphemes",
    "Base64" => "base64encode base64decode",
    "Distributed" => "@distributed @everywhere @spawnat pmap myid nprocs nworkers addprocs",
    "Libdl" => "dlopen dlsym dlclose",
    "UUIDs" => "UUID uuid4",
    "Serialization" => "serialize deserialize",
    "Logging" => "@logmsg with_logger global_logger ConsoleLogger SimpleLogger NullLogger",
    "Random" => "shuffle shuffle! randperm randstring Xoshiro MersenneTwister AbstractRNG",
    "LinearAlgebra" => """I dot ⋅ cross × norm normalize det tr rank diag diagm pinv lu qr cholesky
        eigen eigvals eigvecs svd mul! Diagonal Symmetric Tridiagonal UpperTriangular""",
)

# What those who come from other languages write, and what they mean.
const FOREIGN_NAMES = (
    "True" => "true", "False" => "false", "None" => "nothing", "null" => "nothing",
    "nil" => "nothing", "len" => "length", "str" => "string", "int" => "Int", "input" => "readline",
)

# A line to follow the message of an UndefVarError, or "".
function name_hint(scope::Module, name::Symbol)
    text = String(name)
    for (library, exported) in OPTIONAL_MODULES
        (text == library || text in eachsplit(exported)) &&
            return "\nIt comes with `using $library`."
    end
    # The program's own names come first: they are the likeliest to have been meant.
    similar = similar_name(scope, true, text)
    feature = absent_feature(name)
    if similar === nothing && feature === nothing
        foreign = findfirst(entry -> entry.first == text, FOREIGN_NAMES)
        similar = foreign === nothing ? similar_name(Base, false, text) :
                                        FOREIGN_NAMES[foreign].second
    end
    guess = similar === nothing ? "" : "\nDid you mean `$similar`?"
    feature === nothing && return guess
    return "$guess\nJulia has this name, but $feature$OUTSIDE_THE_SUBSET."
end

function similar_name(scope::Module, with_private::Bool, text::String)
    length(text) >= 3 || return nothing  # a shorter name is one slip away from too many
    letters = bare_letters(text)
    found = ccall(:vitrolib_module_names, Any, (Any, Bool, Bool), scope, with_private, false)
    for name in found::Vector{Any}
        candidate = String(name::Symbol)
        abs(ncodeunits(candidate) - ncodeunits(text)) <= (with_private ? 4 : 1) || continue
        is_near = within_one_slip(candidate, text) || bare_letters(candidate) == letters
        is_near && candidate != text && isdefined(scope, name) && return candidate
    end
    return nothing
end

# What `total_price` and `totalPrice` have in common.
bare_letters(name::String) = lowercase(filter(!=('_'), name))

# Whether `a` and `b` differ by at most one added, dropped or changed byte, or two swapped.
function within_one_slip(a::String, b::String)
    start, a_end, b_end = 1, ncodeunits(a), ncodeunits(b)
    while start <= min(a_end, b_end) && byte_at(a, start) == byte_at(b, start)
        start += 1
    end
    while start <= min(a_end, b_end) && byte_at(a, a_end) == byte_at(b, b_end)
        a_end -= 1
        b_end -= 1
    end
    max(a_end, b_end) <= start && return true
    return a_end == b_end == start + 1 && byte_at(a, start) == byte_at(b, b_end) &&
           byte_at(a, a_end) == byte_at(b, start)
end

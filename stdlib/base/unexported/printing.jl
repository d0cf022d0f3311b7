# Undocumented names for the steps of printing, which a package may call or extend.

dims2string(dims) = shape_text(Tuple(dims))
inds2string(ranges::Tuple) = join(map(axis_text, ranges), '×')
axis_text(axis) = string(axis isa IdentityUnitRange ? IntRange(axis) : axis)

# Prints each index after a comma, as the arguments of a call.
showindices(io::IO, indices...) =
    foreach(i -> print(io, ", ", i isa Union{OneTo,Slice} ? ":" : i), indices)

# The elements of an array as `display` lays them out, without the heading.
function print_array(io::IO, @nospecialize(a::AbstractArray))
    ndims(a) == 0 && return show_element(io, a, 1)
    return ndims(a) <= 2 ? print_matrix(io, a) : print_pages(io, a)
end

print_matrix(io::IO, @nospecialize(a::AbstractVecOrMat)) =
    isempty(a) ? nothing : print_page(io, from_one(a), 0)

# What to print in place of `text` for an element. A sparse type puts a dot for its zeros.
replace_in_print_matrix(::AbstractVecOrMat, ::Integer, ::Integer, text::AbstractString) = text
replace_in_print_matrix(v::SubArray{T,2,<:AbstractMatrix,<:NTuple{2,AbstractVector{Int}}},
                        i::Integer, j::Integer, text::AbstractString) where {T} =
    replace_in_print_matrix(v.parent, v.indices[1][i], v.indices[2][j], text)

function replace_with_centered_mark(text::AbstractString; c::AbstractChar = '⋅')
    width = textwidth(text)
    return width == 0 ? text : string(" "^((width - 1) ÷ 2), c, " "^(width ÷ 2))
end

# The columns that `x` takes before and after its alignment point.
function alignment(io::IO, @nospecialize(x))
    text = sprint(show, x; context = io)
    left = width_before_alignment(io, x, text)
    return (left, textwidth(text) - left)
end

# The items between brackets. `marks_one` asks for a delimiter after a lone item, as in `(1,)`.
function show_delim_array(io::IO, items, opening, delimiter, closing, marks_one::Bool)
    print(io, opening)
    count = 0
    for item in items
        (count += 1) > 1 && print(io, delimiter, ' ')
        show(io, item)
    end
    count == 1 && marks_one && print(io, delimiter)
    print(io, closing)
end

print_to_string(values...) = sprint(print, values...)
StringVector(n::Integer) = Vector{UInt8}(undef, n)

const undef_ref_str = UNDEFINED_TEXT

array_summary(io::IO, a, _) = summary(io, a)

# The text as it is written between the quotes of a literal such as `r"..."`.
escape_raw_string(text::AbstractString) = String(chop(raw_literal("", String(text)); head = 1))
escape_raw_string(io::IO, text::AbstractString) = print(io, escape_raw_string(text))

# Whether standard output takes colours.
get_have_color() = get(stdout, :color, false)::Bool

# The first line of `text`, cut to `width` columns.
function _truncate_at_width_or_chars(::Bool, text::AbstractString, width::Integer)
    line = first(eachsplit(text, ('\r', '\n')))
    return line == text ? rtruncate(text, width) : rtruncate(line * "…", width)
end

# Code as it would be written, with no quotes around it.
show_unquoted(io::IO, @nospecialize(code), ::Int...) =
    code isa Union{Expr,Symbol,QuoteNode,GlobalRef} ? print(io, code) : show(io, code)

@noinline string_index_err(s::AbstractString, i::Integer) = throw(StringIndexError(s, Int(i)))

# Whether a character may begin a name, or come later in one.
is_id_start_char(c::AbstractChar) = isidentifier(string(c, 'x'))
is_id_char(c::AbstractChar) = isidentifier(string('x', c))

# A string of `n` bytes, to be filled through its pointer.
_string_n(n::Integer) =
    n < 0 ? throw(ArgumentError("a length is negative: $n")) : string_new(Int(n))

print_quoted_literal(io::IO, text::AbstractString) = print(io, raw_literal("", String(text)))

# Whether the bytes of a character encode no code point, or one that fewer bytes would.
function ismalformed(c::Char)
    bytes = codeunits(string(c))
    needed = continuation_count(bytes[1])
    return bytes[1] >= 0x80 && (needed == 0 || length(bytes) != needed + 1)
end
isoverlong(c::Char) = !ismalformed(c) && code_or_negative(c) < 0
ismalformed(::AbstractChar) = false
isoverlong(::AbstractChar) = false

# What Unicode says about characters: classes, case and width. ASCII is answered here, and the rest
# by utf8proc.

export isascii, isdigit, isxdigit, isletter, isnumeric, isspace, ispunct, iscntrl, isprint
export isuppercase, islowercase, uppercase, lowercase, titlecase, uppercasefirst, lowercasefirst
export textwidth

# The general categories, in the order that utf8proc numbers them from 0, and two for invalid text.
const UNICODE_CATEGORIES = (
    "Cn: Other, not assigned", "Lu: Letter, uppercase", "Ll: Letter, lowercase",
    "Lt: Letter, titlecase", "Lm: Letter, modifier", "Lo: Letter, other", "Mn: Mark, nonspacing",
    "Mc: Mark, spacing combining", "Me: Mark, enclosing", "Nd: Number, decimal digit",
    "Nl: Number, letter", "No: Number, other", "Pc: Punctuation, connector",
    "Pd: Punctuation, dash", "Ps: Punctuation, open", "Pe: Punctuation, close",
    "Pi: Punctuation, initial quote", "Pf: Punctuation, final quote", "Po: Punctuation, other",
    "Sm: Symbol, math", "Sc: Symbol, currency", "Sk: Symbol, modifier", "So: Symbol, other",
    "Zs: Separator, space", "Zl: Separator, line", "Zp: Separator, paragraph",
    "Cc: Other, control", "Cf: Other, format", "Cs: Other, surrogate", "Co: Other, private use",
    "In: Invalid, too high", "Ma: Malformed, bad data",
)
const CATEGORY_LU = 1
const CATEGORY_LT = 3
const CATEGORY_LO = 5
const CATEGORY_ND = 9
const CATEGORY_NO = 11
const CATEGORY_PC = 12
const CATEGORY_PO = 18
const CATEGORY_ZS = 23
const CATEGORY_TOO_HIGH = 30
const CATEGORY_MALFORMED = 31

function unicode_category(c::Char)
    code = code_or_negative(c)
    code < 0 && return CATEGORY_MALFORMED
    code > 0x10ffff && return CATEGORY_TOO_HIGH
    return Int(ccall(:utf8proc_category, Int32, (Int32,), code))
end

"Whether a character, or every character of a string, is ASCII."
isascii(c::Char) = ult_int(char_bits(c), 0x80000000)
isascii(s::AbstractString) =
    !(s isa Utf8String) ? all(isascii, s) :
    GC.@preserve s ccall(:vitrolib_is_ascii, Bool, (Ptr{UInt8}, Int), pointer(s), ncodeunits(s))
isascii(code_units::AbstractVector{<:Integer}) = all(unit -> 0 <= unit < 0x80, code_units)

"Whether `c` is one of `0` to `9`."
isdigit(c::Char) = '0' <= c <= '9'

"Whether `c` is a hexadecimal digit."
isxdigit(c::Char) = isdigit(c) || 'a' <= c <= 'f' || 'A' <= c <= 'F'

"Whether `c` is a letter of any script."
isletter(c::Char) = isascii(c) ? 'a' <= c <= 'z' || 'A' <= c <= 'Z' :
                                 CATEGORY_LU <= unicode_category(c) <= CATEGORY_LO

"Whether `c` stands for a number in any script, as `7` and `½` do."
isnumeric(c::Char) = CATEGORY_ND <= unicode_category(c) <= CATEGORY_NO

"Whether `c` is white space."
isspace(c::Char) = isascii(c) ? c === ' ' || '\t' <= c <= '\r' :
                                c === '\u85' || unicode_category(c) == CATEGORY_ZS

"Whether `c` is punctuation. Symbols such as `+` are not."
ispunct(c::Char) = CATEGORY_PC <= unicode_category(c) <= CATEGORY_PO

"Whether `c` is a control character."
iscntrl(c::Char) = c <= '\x1f' || '\x7f' <= c <= '\u9f'

"Whether `c` is visible, or a space."
isprint(c::Char) = CATEGORY_LU <= unicode_category(c) <= CATEGORY_ZS

"Whether `c` is a capital letter."
isuppercase(c::Char) = isascii(c) ? 'A' <= c <= 'Z' :
                       isvalid(c) && ccall(:utf8proc_isupper, Int32, (UInt32,), codepoint(c)) != 0

"Whether `c` is a small letter."
islowercase(c::Char) = isascii(c) ? 'a' <= c <= 'z' :
                       isvalid(c) && ccall(:utf8proc_islower, Int32, (UInt32,), codepoint(c)) != 0

flip_ascii_case(c::Char) = ascii_char(xor(lead_byte(c), 0x20))

"A character or string in capitals."
uppercase(c::Char) = isascii(c) ? ('a' <= c <= 'z' ? flip_ascii_case(c) : c) :
                                  Char(ccall(:utf8proc_toupper, UInt32, (UInt32,), codepoint(c)))
uppercase(s::AbstractString) = isascii(s) ? flip_ascii_case(s, 'a') : map(uppercase, s)

"A character or string in small letters."
lowercase(c::Char) = isascii(c) ? ('A' <= c <= 'Z' ? flip_ascii_case(c) : c) :
                                  Char(ccall(:utf8proc_tolower, UInt32, (UInt32,), codepoint(c)))
lowercase(s::AbstractString) = isascii(s) ? flip_ascii_case(s, 'A') : map(lowercase, s)

# Changes the case of the letters in the alphabet that starts with `a`.
flip_ascii_case(s::AbstractString, a::Char) =
    !(s isa Utf8String) ? flip_ascii_case(String(s), a) :
    GC.@preserve s ccall(:vitrolib_flip_case, Any, (Ptr{UInt8}, Int, UInt8),
                         pointer(s), ncodeunits(s), lead_byte(a))::String

"""
    titlecase(s; wordsep, strict = true)

Capitalizes each word, and if `strict`, lowers its other letters. Words end where `wordsep(c)` is
true: by default, at each grapheme that does not start with a letter.
"""
function titlecase(s::AbstractString; wordsep = nothing, strict::Bool = true)
    io = string_builder(ncodeunits(s))
    starts_word = true
    previous, state = '\0', Ref(Int32(0))
    for c in s
        separates = wordsep === nothing ? starts_grapheme(previous, c, state) && !isletter(c) :
                                          wordsep(c)::Bool
        previous = c
        write(io, separates ? c : starts_word ? titlecase(c) : strict ? lowercase(c) : c)
        starts_word = separates
    end
    return take_string!(io)
end
titlecase(c::Char) =
    isascii(c) ? uppercase(c) : Char(ccall(:utf8proc_totitle, UInt32, (UInt32,), codepoint(c)))

# Whether a reader sees `c` as a new character. `state` holds what came before `previous`.
function starts_grapheme(previous::Char, c::Char, state::Ref{Int32})
    isvalid(previous) && isvalid(c) || (state[] = 0; return true)
    return ccall(:utf8proc_grapheme_break_stateful, Bool, (UInt32, UInt32, Ref{Int32}),
                 previous, c, state)
end

change_first(f, s::AbstractString) = isempty(s) ? "" : f(s[1]) * SubString(s, nextind(s, 1))

"`s` with its first character capitalized."
uppercasefirst(s::AbstractString) = change_first(titlecase, s)

"`s` with its first character in lower case."
lowercasefirst(s::AbstractString) = change_first(lowercase, s)

"The number of columns that a character or string takes on a terminal."
function textwidth(c::Char)
    isascii(c) && return Int(' ' <= c <= '~')
    code = code_or_negative(c)
    return code < 0 ? 1 : Int(ccall(:utf8proc_charwidth, Int32, (Int32,), code))
end

function textwidth(s::AbstractString)
    is_plain_text(s) && return ncodeunits(s)
    width = 0
    for c in s
        width += textwidth(c)
    end
    return width
end

function show(io::IO, ::PlainText, character::AbstractChar)
    show(io, character)
    get(io, :compact, false) === true && return
    c = Char(character)
    code = code_or_negative(c)
    if code < 0
        print(io, ": Malformed UTF-8")
    else
        digits = uppercase(string(code; base = 16, pad = 4))
        print(io, isascii(c) ? ": ASCII/Unicode U+" : ": Unicode U+", digits)
    end
    print(io, " (category ", UNICODE_CATEGORIES[unicode_category(c)+1], ")")
end

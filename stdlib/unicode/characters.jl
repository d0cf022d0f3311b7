# What Unicode says of one character, beyond the questions that Base answers.

"Whether a character or code point has been given a meaning."
isassigned(c::AbstractChar) = 0 < category_code(c) < CATEGORY_TOO_HIGH
isassigned(code::Integer) = 0 <= code <= 0x10ffff && isassigned(Char(code))

category_code(c::Union{AbstractChar,Integer}) = Cint(unicode_category(Char(c)))
category_abbrev(c::Union{AbstractChar,Integer}) = UNICODE_CATEGORIES[category_code(c)+1][1:2]
category_string(c::Union{AbstractChar,Integer}) = UNICODE_CATEGORIES[category_code(c)+1][5:end]

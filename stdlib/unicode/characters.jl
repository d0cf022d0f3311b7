# What Unicode says of one character, beyond the questions that Base answers.

"Whether a character or code point has been given a meaning."
isassigned(c::AbstractChar) = 0 < category_code(c) < CATEGORY_TOO_HIGH
isassigned(code::Integer) = 0 <= code <= 0x10ffff && isassigned(Char(code))

category_code(c::Union{AbstractChar,Integer}) = Cint(unicode_category(Char(c)))
category_abbrev(c::Union{AbstractChar,Integer}) = UNICODE_CATEGORIES[category_code(c)+1][1:2]
category_string(c::Union{AbstractChar,Integer}) = UNICODE_CATEGORIES[category_code(c)+1][5:end]

# What `category_code` gives, under the names that utf8proc has for it.
const UTF8PROC_CATEGORY_CN = 0
const UTF8PROC_CATEGORY_LU = 1
const UTF8PROC_CATEGORY_LL = 2
const UTF8PROC_CATEGORY_LT = 3
const UTF8PROC_CATEGORY_LM = 4
const UTF8PROC_CATEGORY_LO = 5
const UTF8PROC_CATEGORY_MN = 6
const UTF8PROC_CATEGORY_MC = 7
const UTF8PROC_CATEGORY_ME = 8
const UTF8PROC_CATEGORY_ND = 9
const UTF8PROC_CATEGORY_NL = 10
const UTF8PROC_CATEGORY_NO = 11
const UTF8PROC_CATEGORY_PC = 12
const UTF8PROC_CATEGORY_PD = 13
const UTF8PROC_CATEGORY_PS = 14
const UTF8PROC_CATEGORY_PE = 15
const UTF8PROC_CATEGORY_PI = 16
const UTF8PROC_CATEGORY_PF = 17
const UTF8PROC_CATEGORY_PO = 18
const UTF8PROC_CATEGORY_SM = 19
const UTF8PROC_CATEGORY_SC = 20
const UTF8PROC_CATEGORY_SK = 21
const UTF8PROC_CATEGORY_SO = 22
const UTF8PROC_CATEGORY_ZS = 23
const UTF8PROC_CATEGORY_ZL = 24
const UTF8PROC_CATEGORY_ZP = 25
const UTF8PROC_CATEGORY_CC = 26
const UTF8PROC_CATEGORY_CF = 27
const UTF8PROC_CATEGORY_CS = 28
const UTF8PROC_CATEGORY_CO = 29

# The names of days and months, in English and in the languages that a program adds.

export dayname, dayabbr, monthname, monthabbr
export Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday
export Mon, Tue, Wed, Thu, Fri, Sat, Sun
export January, February, March, April, May, June, July, August, September, October, November
export December, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Oct, Nov, Dec

const Monday = 1
const Tuesday = 2
const Wednesday = 3
const Thursday = 4
const Friday = 5
const Saturday = 6
const Sunday = 7
const Mon = Monday
const Tue = Tuesday
const Wed = Wednesday
const Thu = Thursday
const Fri = Friday
const Sat = Saturday
const Sun = Sunday

const January = 1
const February = 2
const March = 3
const April = 4
const May = 5
const June = 6
const July = 7
const August = 8
const September = 9
const October = 10
const November = 11
const December = 12
const Jan = January
const Feb = February
const Mar = March
const Apr = April
const Jun = June
const Jul = July
const Aug = August
const Sep = September
const Oct = October
const Nov = November
const Dec = December

"`DateLocale(months, months_abbr, days_of_week, days_of_week_abbr)` holds a language's names."
struct DateLocale
    months::Vector{String}
    months_abbr::Vector{String}
    days_of_week::Vector{String}
    days_of_week_abbr::Vector{String}
end

const ENGLISH = DateLocale(
    ["January", "February", "March", "April", "May", "June", "July", "August", "September",
     "October", "November", "December"],
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"],
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
    ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])

"The languages that the keyword `locale` can name."
const LOCALES = Dict{String,DateLocale}("english" => ENGLISH)

locale_of(locale::DateLocale) = locale
locale_of(name::AbstractString) = LOCALES[name]

"The name of a date's day of the week, or of day 1 to 7, in the language `locale`."
dayname(number::Integer, language = ENGLISH; locale = language) =
    locale_of(locale).days_of_week[number]
dayname(x::Dated; locale = ENGLISH) = dayname(dayofweek(x), locale)

"Like `dayname`, abbreviated."
dayabbr(number::Integer, language = ENGLISH; locale = language) =
    locale_of(locale).days_of_week_abbr[number]
dayabbr(x::Dated; locale = ENGLISH) = dayabbr(dayofweek(x), locale)

"The name of a date's month, or of month 1 to 12, in the language `locale`."
monthname(number::Integer, language = ENGLISH; locale = language) = locale_of(locale).months[number]
monthname(x::Dated; locale = ENGLISH) = monthname(month(x), locale)

"Like `monthname`, abbreviated."
monthabbr(number::Integer, language = ENGLISH; locale = language) =
    locale_of(locale).months_abbr[number]
monthabbr(x::Dated; locale = ENGLISH) = monthabbr(month(x), locale)

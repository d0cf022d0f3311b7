# Dates as text: formatting, parsing and display.
using Dates
macro each(block)
    shown(ex) = :(println(try repr($(esc(ex))) catch e; e isa ArgumentError ? e.msg : typeof(e) end))
    return Expr(:block, (shown(ex) for ex in block.args if !(ex isa LineNumberNode))...)
end
d, dt, t = Date(2024, 1, 7), DateTime(2024, 2, 29, 13, 5, 9, 20), Time(0, 9, 1, 200)
Dates.LOCALES["french"] = Dates.DateLocale(
    split("janvier février mars avril mai juin juillet août septembre octobre novembre décembre"),
    split("janv févr mars avril mai juin juil août sept oct nov déc"),
    split("lundi mardi mercredi jeudi vendredi samedi dimanche"), [""])
@each begin
    map(string, (d, dt, DateTime(d), t, Time(1), Time(1, 2, 3, 0, 40), Date(-12), DateTime(12345), dt + Millisecond(80)))
    map(string, (Day(1), Day(-1), Hour(0), Millisecond(2), Day(1) + Hour(2), Dates.CompoundPeriod(), [d], (Day(1),)))
    map(f -> Dates.format(dt, f), ("y yy yyyy yyyyyy", "Y YY YYYYY", "m mm u U", "d dd ddd e E", "H:M:S HH:MM:SS"))
    map(f -> Dates.format(dt, f), ("s ss sss ssss", "I II p", "yyyymmddTHHMMSS", "\\y\\e\\ar: y", "yyyy年mm月", ""))
    (Dates.format(t, "I:MM:SS.s p"), Dates.format(Date(-5), "yyyy YYYY"), Dates.format(DateTime(d), "S.s S.sss"))
    map(f -> Dates.format(dt, f), (ISODateTimeFormat, ISODateFormat, ISOTimeFormat, RFC1123Format))
    (Dates.format(d, "E d U"; locale = "french"), monthname(d; locale = "french"), dayname(2; locale = "french"))
    Dates.format(d, "HH:MM")
    Dates.format(t, "yyyy")
    (dateformat"yyyy-mm-dd", DateFormat("u \\d d"), ISODateTimeFormat, RFC1123Format, ISOTimeFormat, dateformat"y" isa DateFormat)
    (Date("2020-03-04"), Date("2020-3"), Date("2020"), Date("-0044-03-15"), parse(Date, "1999-12-31"))
    (DateTime("2020-03-04"), DateTime("2020-03-04T05:06"), DateTime("2020-03-04T05:06:07.8"), Time("1:02"))
    (Time("01:02:03.045"), Time("12:30 am", "I:M p"), DateTime("1PM", "Ip"), Date("20200304", "yyyymmdd"))
    (Date("4 MARCH 21", "d U y"), Date("Mon, jan 2", "e, u d"), Date("1 août 2020", "d U y"; locale = "french"))
    (DateTime("Sat, 12 Jul 2014 09:08:07", RFC1123Format), Date("2020-01-02 10:11", "y-m-d H:M"), Date("96", "yy"))
    (Date("1/2/2020", "mm/dd/yyyy"), Date("+2020-01-02"), Date("03", "mm"))
    (Date.(["2020-01-02"], dateformat"y-m-d"), Date(SubString("x2020-01-02", 2)), parse(Time, "3", dateformat"H"))
    map(s -> tryparse(Date, s), ("", "2020-02-30", "2020-01-01x", "2020/01/01", "x", "2020-", "2020-01-02 ", "2020--1"))
    (tryparse(DateTime, "2020-01-01T24:00"), tryparse(Time, "25:00"), tryparse(Date, "1 Foo", dateformat"d u"))
    Date("")
    Date("2020-13-01")
    Date("2020/01/01")
    Date("2020-01-01T00")
    Date("x", "d U")
    Date("1 Foo", "d U")
    Date("2020011", "yyyymmdd")
    Date("202", "yyyymmdd")
    DateTime("2020-01-01 10:00")
    DateTime("2020-01-01T10:00:00Z")
    DateTime("2020-01-01T10:00:00.1234")
    DateTime("2020-01-01T10:00:00.123000", "y-m-dTH:M:S.s")
    DateTime("2020-01-01T10:00:00.1234", "y-m-dTH:M:S.s")
    Time("10:00:00.123456")
    Time("13:00 PM", "I:M p")
    Time("13:00 PM", "H:M p")
end
for x in (d, dt, t, Day(2), Day(1) + Hour(1), [d, d], [dt], [t], [Day(1), Day(10)], [Day(1), Hour(1)], [d d; d d],
          Any[d, Day(1)], Dict(d => Day(1)), d => t, (a = d,), d:Day(1):d + Day(3), Set([d]), [d, missing], UTC)
    display(x)
    println(x)
end

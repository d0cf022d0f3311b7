# What two ranges of dates, times or characters have in common is a range.
using Dates
d, t = Date(2024), DateTime(2024)
println(intersect(d:Day(2):d+Day(30), d+Day(3):Day(3):d+Day(40)))
println(intersect(d+Day(9):Day(-1):d, d+Day(3):Day(1):d+Day(20)))
println(isempty(intersect(d:Day(1):d+Day(2), d+Day(5):Day(1):d+Day(7))))
println(intersect(t:Hour(2):t+Day(1), t:Hour(3):t+Day(2)))
println(intersect(Time(1):Hour(1):Time(5), Time(3):Hour(1):Time(9)))
println(intersect(Day(1):Day(1):Day(5), Day(3):Day(1):Day(9)))
println(intersect('a':'k', 'f':'z'), " ", intersect('a':2:'k', 'z':-3:'a'))

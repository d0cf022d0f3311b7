# Runs of bits that start and end anywhere in a chunk behave as runs of `Bool`s do.
flags = [count_ones(i * i) % 2 == 0 for i in 1:200]
bits = BitVector(flags)
wrong = 0
for low in (1, 2, 64, 65, 127), count in (0, 1, 63, 64, 65, 70), to in (1, 3, 64, 130)
    span = low:low+count-1
    b, v = copy(bits), copy(flags)
    copyto!(b, to, b, low, count)
    copyto!(v, to, v, low, count)
    b[span] .= isodd(to)
    v[span] .= isodd(to)
    global wrong += Vector(b) != v || Vector(bits[span]) != flags[span]
    global wrong += findnext(!, b, to) != findnext(!, v, to)
end
println(wrong)
println(count(bits .== reverse(bits)), " ", count(map(!, bits)), " ", findfirst(!, trues(64)))
println(all(trues(128)), " ", all(trues(130)), " ", all(push!(trues(64), false)))
println(reshape(bits, 100, 2)[70:75, 2], findall(in([0.0, NaN]), [-0.0, NaN]))

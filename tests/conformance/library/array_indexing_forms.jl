# Every kind of index, on arrays and on views of them.
p(xs...) = println(join(map(repr, xs), "  "))
thrown(f) = try f(); :nothing_thrown catch e; nameof(typeof(e)) end

v = [10, 20, 30]
A = reshape(collect(1:12), 3, 4)
T = reshape(collect(1:24), 2, 3, 4)
p([1][], v[1, 1], v[:, 1], v[:, :], v[[]], v[Any[1]], v[0x02], v[0x01:0x02], v[Int32[3, 1]], v[big(1)])
p(thrown(() -> v[]), thrown(() -> v[true]), thrown(() -> v["a"]), thrown(() -> v[nothing]), thrown(() -> v[[1.0]]))
p(thrown(() -> v[1, 2]), thrown(() -> T[1, 1]), thrown(() -> v[typemin(Int):typemax(Int)]), thrown(() -> A[:, 5]))
p(A[2:5], A[[1 2; 3 4]], A[[1 2], 2], A[end:-1:1, 1], A[:, [true, false, false, true]], A[isodd.(1:12)])
p(T[CartesianIndex(1, 2), 3], T[:, CartesianIndex(1, 2)], T[[CartesianIndex(1, 1), CartesianIndex(2, 3)], 2])
p(T[[true false false; false false true], :], T[2, 2:3, [1, 4]], T[1, 1, 1, 1], T[7], A[CartesianIndices((2, 1))])
p(thrown(() -> A[trues(4, 3)]), thrown(() -> A[trues(2), :]), A[falses(3, 4)], fill(7)[], fill(7)[1], fill(7)[:])
p(checkbounds(Bool, A, 1:3, :), checkbounds(Bool, A, 13), checkbounds(Bool, v, [0]), checkbounds(Bool, v, 5:4))
p(isassigned(A, 3, 4), isassigned(A, 4, 4), isassigned(1:2, 2), isassigned(view(Vector{Any}(undef, 2), 1:2), 1))
B = zeros(Int, 2, 3)
B[:] = 1:6
B[1, :] = [7 8 9]
B[:, 1:2] = [1, 2, 3, 4]
B[B .> 8] = [0]
p(B, thrown(() -> B[:, :] = zeros(3, 2)), thrown(() -> B[1, :] = 0), thrown(() -> B[1] = [1]))
u = [2, 3, 1]
u[u] = [7, 8, 9]
w = [1, 2, 3]
w[3:-1:1] = w
p(u, w)
p(view(A, 2, :), view(A, 2:5), view(A, [3, 1], 2:2), view(A, 2, 2), view(A, :, :)[5], view(v, [true, false, true]))
p(view(1:5, 2:3), view(A, [1 2; 3 4]), view(view(A, 2:3, :), 2, 2:3), view(view(A, 2:3, 2:3), 2:3), view(A, A .> 10))
p(parent(view(view(v, 1:2), 2:2)) === v, parentindices(view(view(v, 2:3), 2:2)), selectdim(A, 2, 3), view(A, 1:0, :))
p(eachindex(v, w), eachindex(view(A, 1:2, 1:2)), thrown(() -> eachindex(v, A)), keys(v), CartesianIndex(1))
p(CartesianIndices((1:2, 2:3)), CartesianIndices((3, 3))[2:3, 1:1], collect(CartesianIndices((1:2:3,))), LinearIndices(A)[2, :])
halves(x) = length(x) <= 1 ? sum(x) : @views halves(x[1:end÷2]) + halves(x[end÷2+1:end])
p(halves(collect(1:100)), @view(A[end, begin:2]), @views((A[1, 2], "text"[2:3], (1, 2)[1:1], v[v[1:1] .÷ 10])))
@views begin
    A[1, :] .= A[:, 1][1] .+ A[2, :]
    A[2:3, 1] += A[1, 2:3]
end
p(A)
p(reshape(1:6, :, 2), reshape(Int[], 0, :), vec(1:3), vec(A')[2], reshape([1], ()), dropdims(zeros(1, 2, 1); dims = (1, 3)))
p(thrown(() -> reshape(v, :, 2)), thrown(() -> reshape(v, :, :)), thrown(() -> dropdims(A; dims = 1)))
p(findfirst([false true]), findprev(isodd, v, 0), thrown(() -> findfirst([1])), thrown(() -> findnext(isodd, v, 0)))
p(findall(isodd, (1, 2, 3)), findlast(isodd, (1, 3, 4)), findall(iseven, Dict(:a => 2)), findall(trues(1, 2)))

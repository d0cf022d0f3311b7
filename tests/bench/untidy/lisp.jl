# A small Lisp: tokens by regex, lists as Vector{Any}, environments as chained dictionaries.
tokens(src) = [m.match for m in eachmatch(r"[()']|[^\s()']+", src)]
function read_form(ts)
    t = popfirst!(ts)
    t == "'" && return Any[:quote, read_form(ts)]
    if t == "("
        items = []
        while ts[1] != ")"
            push!(items, read_form(ts))
        end
        popfirst!(ts)
        return items
    end
    something(tryparse(Int, t), tryparse(Float64, t), Symbol(t))
end
struct Env
    vars
    outer
end
lookup(e, name) = haskey(e.vars, name) ? e.vars[name] : lookup(e.outer, name)
function evaluate(x, env)
    x isa Symbol && return lookup(env, x)
    x isa Vector || return x
    head, args = x[1], x[2:end]
    if head == :quote
        args[1]
    elseif head == :if
        evaluate(evaluate(args[1], env) ? args[2] : args[3], env)
    elseif head == :define
        env.vars[args[1]] = evaluate(args[2], env)
    elseif head == :lambda
        (vals...) -> evaluate(args[2], Env(Dict(zip(args[1], vals)), env))
    else
        evaluate(head, env)([evaluate(a, env) for a in args]...)
    end
end
top = Env(Dict{Any,Any}(:+ => +, :- => -, :* => *, :< => <, :eq => ==, :mod => mod, :null => isempty,
                        :car => first, :cdr => l -> l[2:end], :cons => (a, l) -> vcat(Any[a], l),
                        :append => vcat), nothing)
program = """
(define fib (lambda (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
(define upto (lambda (a b) (if (< b a) '() (cons (mod (* a 7919) 1009) (upto (+ a 1) b)))))
(define keep (lambda (p l) (if (null l) l (if (p (car l)) (cons (car l) (keep p (cdr l))) (keep p (cdr l))))))
(define qs (lambda (l) (if (null l) l (append (qs (keep (lambda (x) (< x (car l))) (cdr l)))
  (cons (car l) (qs (keep (lambda (x) (< (car l) x)) (cdr l))))))))
(fib 25) (car (cdr (qs (upto 1 900)))) (* 1.5 (fib 18))
"""
ts = tokens(program)
while !isempty(ts)
    result = evaluate(read_form(ts), top)
    result isa Number && println(result)
end

# Every way into and out of try, catch, else and finally, and which exception is current after it.
current() = try rethrow() catch e; e isa ErrorException && startswith(e.msg, "rethrow") ? :none : e end
function leave(how, where)
    log = Symbol[]
    result = :fell
    for turn in 1:2
        try
            try
                push!(log, :body)
                where == :catch && throw(:first)
                if where == :body
                    how == :break && break
                    how == :continue && continue
                    how == :return && return (log, :returned)
                    how == :throw && throw(:body)
                end
            catch e
                push!(log, e)
                how == :break && break
                how == :continue && continue
                how == :return && return (log, :returned)
                how == :throw && throw(:catch)
            else
                push!(log, :else)
                if where == :else
                    how == :break && break
                    how == :continue && continue
                    how == :return && return (log, :returned)
                    how == :throw && throw(:else)
                end
            finally
                push!(log, :finally)
            end
        catch e
            result = e
        end
        push!(log, :after)
    end
    (log, result, current())
end
for where in (:body, :catch, :else), how in (:none, :break, :continue, :return, :throw)
    println(where, " ", how, " ", leave(how, where), " ", current())
end
function swallowed()
    for i in 1:2
        try
            throw(i)
        finally
            i == 1 && continue
            break
        end
    end
    current()
end
function nestedcurrent()
    try
        throw(:outer)
    catch
        for i in 1:2
            try
                throw(:inner)
            catch
                i == 1 ? continue : break
            end
        end
        try
            for i in 1:1
                try nothing finally break end
            end
        finally
            print(current(), " ")
        end
        current()
    end
end
function assignedvalue()
    x = 0
    x = try 1 finally print(x, " ") end
    y = try error("e") catch; x + 1 end
    z = try 5 catch; 6 else 7 end
    w = 1 + try throw(2) catch e; e end + try 10 finally x = 100 end
    (x, y, z, w)
end
function converted(x)::Int
    try
        return x
    catch e
        -1
    finally
        print("done ")
    end
end
undefinedinside() = try nosuchname catch; :caught end
function undefinedreturn()
    local u
    try
        return u
    catch
        :caught
    end
end
function loopincleanup()
    n = 0
    try
        return n
    finally
        while true
            try
                (n += 1) == 3 && break
            finally
                print(n)
            end
        end
    end
end
function progress()
    i = 0
    try
        while true
            i += 1
            i == 5 && error("stop")
        end
    catch
    end
    i
end
println(swallowed(), " ", nestedcurrent(), " ", assignedvalue())
println(converted(2.0), " ", try converted(2.5) catch e; typeof(e) end, " ", undefinedinside(), " ", undefinedreturn())
println(loopincleanup(), " ", progress())

# A loop that gets hot inside a catch block leaves the stack of exceptions as it found it.
function nested(n)
    try
        throw(:first)
    catch
        try
            try
                throw(:second)
            catch
                total = 0
                for i in 1:n
                    total += i
                end
                throw(total)
            end
        catch e
            println(e)
        end
        rethrow()
    end
end
try
    nested(2000)
catch e
    println(e)
end

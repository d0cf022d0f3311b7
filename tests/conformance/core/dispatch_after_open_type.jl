# A call site that has met a type with a free variable still tells other types apart.
kind_of(::Type{Int}) = "Int"
kind_of(x) = "other"

function kinds_of(types)
    for type in types
        println(kind_of(type))
    end
end

kinds_of(Any[Vector.body, Int, Float64, Int])

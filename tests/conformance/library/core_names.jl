# Julia defines these in Core, and programs name them there.
println(Core.Float16(1.5), " ", Core.DomainError === DomainError, " ", Core.Task === Task)
println(Core.convert(Int, 2), " ", Core.getproperty(1 => 2, :first), " ", Core.Cvoid)
println(Base.IEEEFloat, " ", Base.uinttype(Float16))
flush(stdout)
finalize(finalizer(_ -> Core.println("finalized"), Ref(1)))
for T in (Float16, Float32, Float64)
    println((Base.exponent_bias(T), Base.exponent_max(T), Base.exponent_raw_max(T)))
    println((Base.exponent_mask(T), Base.significand_mask(T), Base.exponent_one(T), Base.exponent_half(T)))
end

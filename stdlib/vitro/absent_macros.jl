# The macros of Julia's package SnoopCompile, whose work @snoop does.

point_to_snoop(name::String, field::String) =
    error("Vitro has no $name: use `@snoop expression` for a report, or ",
          "`(@snooped expression).$field` for the figures")

"Not in Vitro: use `@snoop`."
macro snoop_inference(args...)
    point_to_snoop("@snoop_inference", "inference")
end

"Not in Vitro: use `@snoop`."
macro snoop_llvm(args...)
    point_to_snoop("@snoop_llvm", "passes")
end

"Not in Vitro: use `@snoop`."
macro snoop_invalidations(args...)
    point_to_snoop("@snoop_invalidations", "invalidations")
end

export @snoop_inference, @snoop_llvm, @snoop_invalidations

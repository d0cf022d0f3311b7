# Stands in for Julia's package MethodAnalysis, so that code which loads it runs unchanged.

const methodinstances = Vitro.methodinstances
const methodinstance = Vitro.methodinstance
const direct_backedges = Vitro.backedges

export methodinstances, methodinstance, direct_backedges

# Diagnoses: the known ways of being slow to compile, recognized in a record and put in plain words.
# The thresholds are high enough for healthy code to get none; docs/snoop.md lists them.

@unobserved

const MANY_INSTANCES = 25
const LARGE_LITERAL = 1000
const MANY_INVALIDATIONS = 3
const LONGEST_QUOTED = 60

quoted(name::String) = "`$(shorten(name, LONGEST_QUOTED))`"

add_diagnosis!(record::SnoopRecord, kind::Symbol, place::Any, message::String, advice::String) =
    push!(record.diagnoses,
          Diagnosis(kind, kind, Symbol(place.name), place.file, place.line, message, advice))

# One long tuple passes through many functions, so each length is reported once.
function diagnose_tuples!(record::SnoopRecord)
    lengths = Int[]
    notes = recorded_notes(record.recording, :unrolled_tuple)
    for is_library in (false, true), note in notes
        (note.is_library == is_library && !(note.amount in lengths)) || continue
        push!(lengths, note.amount)
        add_diagnosis!(record, :unrolled_tuple, note,
                       "A tuple of $(note.amount) elements is unrolled in " *
                       "$(quoted(note.instance)): LLVM gets each element as a value of its own, " *
                       "and its time grows faster than their number.",
                       "Use a Vector, or bring the limit tuple_unroll below $(note.amount), " *
                       "which keeps such a tuple in memory.")
    end
end

function diagnose_instances!(record::SnoopRecord)
    for method in record.methods
        (method.instances >= MANY_INSTANCES && !method.is_library) || continue
        add_diagnosis!(record, :many_instances, method,
                       "$(quoted(method.name)) was specialized $(method.instances) times, once " *
                       "for each combination of argument types, which took " *
                       "$(format_seconds(method.seconds)) without its callees.",
                       "Mark the arguments whose types vary @nospecialize, or keep what varies " *
                       "in a field and not in a type parameter.")
    end
end

function diagnose_growth!(record::SnoopRecord)
    for note in record.limits
        (note.name === :type_growth && !note.is_library) || continue
        add_diagnosis!(record, :type_growth, note,
                       "A type grows through recursion in $(quoted(note.instance)): each level " *
                       "calls the next with a larger type, so inference gave up after " *
                       "$(counted(note.amount, "level")) and left the call to run time.",
                       "Accumulate in a Vector or a struct of fixed type, or use a loop.")
    end
end

# A literal that the limit constant_size kept away from LLVM does no harm.
function diagnose_literals!(record::SnoopRecord)
    for note in recorded_notes(record.recording, :large_literal)
        note.amount >= LARGE_LITERAL || continue
        is_contained = false
        for limit in record.limits
            is_contained |= limit.name === :constant_size && limit.instance == note.instance
        end
        is_contained && continue
        add_diagnosis!(record, :large_literal, note,
                       "A literal of $(note.amount) elements is part of the code of " *
                       "$(quoted(note.instance)), so the compiler handles every one of them.",
                       "Keep the data in a `const` array, or pass it as an argument.")
    end
end

# One definition can invalidate many instances, so each is reported once.
function diagnose_invalidations!(record::SnoopRecord)
    causes = Symbol[]
    for note in recorded_notes(record.recording, :invalidate)
        (note.count >= MANY_INVALIDATIONS && !(note.name in causes)) || continue
        push!(causes, note.name)
        add_diagnosis!(record, :repeated_invalidation, note,
                       "$(quoted(note.instance)) was compiled and then invalidated " *
                       "$(note.count) times, first by this definition of " *
                       "$(quoted(String(note.name))).",
                       "Make all the definitions before the first call, or pass what changes as " *
                       "an argument.")
    end
end

function diagnose!(record::SnoopRecord)
    diagnose_run!(record)
    diagnose_tuples!(record)
    diagnose_instances!(record)
    diagnose_growth!(record)
    diagnose_literals!(record)
    diagnose_invalidations!(record)
end

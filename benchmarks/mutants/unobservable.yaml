# Mutants that no call on both sides can show, and that no rule excuses. All are model-labelled.
# An id is FILE:FUNCTION:DIGEST. docs/mutants.md says when an entry is right.

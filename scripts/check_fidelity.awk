# awk -f check_fidelity.awk docs/fidelity.md REPORT
# Fails if a scene of the report is short of its limit, unless the page's table lists it and it is no worse than there.
BEGIN { FS = "[ |()]+" }

# | Scene | Limit | Tessera | ...
NR == FNR {
  if (/^\| [A-Za-z]+ \| [0-9.]+ \| [0-9.]+ \|/) pinned[$2] = $4
  next
}

# Scene  mean (limit)  worst 5% (limit) ...
/FAILED/ || (/SHORT$/ && !(($1 in pinned) && $2 <= $3 && $4 <= pinned[$1])) {
  print "Worse than docs/fidelity.md allows: " $0
  failed = 1
}

/within the peers' spread/ { finished = 1 }

END { exit failed || !finished }

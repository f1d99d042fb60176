# Boxes and Candies, with a mistake for `stress` to find.
NR == 1 { x = $2 }
NR == 2 {
    for (i = 2; i <= NF; i++) {
        over = $(i - 1) + $i - x
        if (over > $i) over = $i
        if (over > 0) { $i -= over; eaten += over }
    }
    printf "%.0f\n", eaten
}

#include "base/tally.h"

#include <stdatomic.h>

static _Atomic int64_t counts[TALLY_KINDS];

void tally_add(enum tally tally)
{
	atomic_fetch_add_explicit(&counts[tally], 1, memory_order_relaxed);
}

int64_t tally_read(enum tally tally)
{
	return atomic_load_explicit(&counts[tally], memory_order_relaxed);
}

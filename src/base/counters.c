#include "base/counters.h"

#include <stdatomic.h>

static _Atomic int64_t counts[COUNTER_KINDS];

void counter_add(enum counter counter)
{
	atomic_fetch_add_explicit(&counts[counter], 1, memory_order_relaxed);
}

int64_t counter_read(enum counter counter)
{
	return atomic_load_explicit(&counts[counter], memory_order_relaxed);
}

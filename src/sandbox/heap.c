#include "sandbox/heap.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define GRAIN 16
/* Sizes up to this are rounded to the grain, and larger ones to a quarter of a power of two. */
#define SMALL_BITS 8
#define SMALL (1 << SMALL_BITS)
#define SIZE_CLASSES (SMALL / GRAIN + 4 * 32)
/* It is quicker to copy a smaller hole than to skip it. */
#define SMALLEST_SKIPPED 256
/* What a call takes beyond the copy and this goes back to the system. */
#define SPARE_KEPT ((size_t)1 << 20)

/* It stands at the start of the block, so it is saved with the rest. */
struct ledger {
	size_t top, in_use;
	void *free_blocks[SIZE_CLASSES];
};

struct span {
	size_t start, end;
};

struct heap {
	struct ledger *ledger;
	size_t capacity;
	/* The copy leaves out the holes that loading left, which are often half of the heap. */
	GArray *spans;
	GByteArray *saved;
	size_t saved_top;
};

struct size_class {
	size_t index, size;
};

static struct size_class class_of(size_t size)
{
	if (size <= SMALL)
		return (struct size_class){(size - 1) / GRAIN, (size + GRAIN - 1) / GRAIN * GRAIN};

	size_t bits = g_bit_storage(size - 1) - 1, quarters = (size - 1) >> (bits - 2);

	return (struct size_class){SMALL / GRAIN + 4 * (bits - SMALL_BITS) + quarters - 4,
				   (quarters + 1) << (bits - 2)};
}

struct heap *heap_new(size_t capacity)
{
	struct heap *heap = g_new0(struct heap, 1);

	heap->capacity = capacity;
	heap->spans = g_array_new(false, false, sizeof(struct span));
	heap->saved = g_byte_array_new();
	heap->ledger = mmap(NULL, capacity, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (heap->ledger == MAP_FAILED)
		abort();
	heap->ledger->top = class_of(sizeof(struct ledger)).size;
	return heap;
}

void heap_free(struct heap *heap)
{
	munmap(heap->ledger, heap->capacity);
	g_array_unref(heap->spans);
	g_byte_array_unref(heap->saved);
	g_free(heap);
}

static void *take(struct heap *heap, struct size_class class)
{
	struct ledger *ledger = heap->ledger;
	void *block = ledger->free_blocks[class.index];

	if (block) {
		ledger->free_blocks[class.index] = *(void **)block;
	} else if (class.size <= heap->capacity - ledger->top) {
		block = (char *)ledger + ledger->top;
		ledger->top += class.size;
	} else {
		return NULL;
	}
	ledger->in_use += class.size;
	return block;
}

static void give_back(struct ledger *ledger, void *block, struct size_class class)
{
	*(void **)block = ledger->free_blocks[class.index];
	ledger->free_blocks[class.index] = block;
	ledger->in_use -= class.size;
}

void *heap_resize(struct heap *heap, void *block, size_t old_size, size_t size)
{
	if (size > heap->capacity)
		return NULL;
	if (block && size && class_of(size).index == class_of(old_size).index)
		return block;

	void *moved = size ? take(heap, class_of(size)) : NULL;

	if (block && moved)
		memcpy(moved, block, MIN(size, old_size));
	if (block && (moved || !size))
		give_back(heap->ledger, block, class_of(old_size));
	return moved;
}

size_t heap_in_use(const struct heap *heap)
{
	return heap->ledger->in_use;
}

/* Takes every free block out of use, and returns a byte for each grain, which is 1 within those. */
static char *retire_holes(struct ledger *ledger)
{
	char *is_hole = g_malloc0(ledger->top / GRAIN);

	for (size_t size = GRAIN; size < ledger->top; size = class_of(size + 1).size) {
		void **first = &ledger->free_blocks[class_of(size).index];

		for (; *first; *first = *(void **)*first)
			memset(is_hole + ((char *)*first - (char *)ledger) / GRAIN, 1,
			       size / GRAIN);
	}
	return is_hole;
}

void heap_save(struct heap *heap)
{
	char *is_hole = retire_holes(heap->ledger);
	struct span span = {0};

	heap->saved_top = heap->ledger->top;
	for (size_t at = 0; at <= heap->saved_top; at += GRAIN) {
		if (at < heap->saved_top && is_hole[at / GRAIN])
			continue;
		if (at == heap->saved_top || at - span.end >= SMALLEST_SKIPPED) {
			g_array_append_val(heap->spans, span);
			g_byte_array_append(heap->saved, (guint8 *)heap->ledger + span.start,
					    span.end - span.start);
			span.start = at;
		}
		span.end = at + GRAIN;
	}
	g_free(is_hole);
}

void heap_restore(struct heap *heap)
{
	size_t top = heap->ledger->top, kept = (heap->saved_top / SPARE_KEPT + 2) * SPARE_KEPT;
	const guint8 *saved = heap->saved->data;

	for (size_t i = 0; i < heap->spans->len; i++) {
		struct span span = g_array_index(heap->spans, struct span, i);

		memcpy((char *)heap->ledger + span.start, saved, span.end - span.start);
		saved += span.end - span.start;
	}
	if (top > kept)
		madvise((char *)heap->ledger + kept, top - kept, MADV_DONTNEED);
}

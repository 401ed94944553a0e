#include "games/kit/fact_table.h"

#include <stdlib.h>
#include <string.h>

/* What every LIST_OF looks like. */
struct any_list {
	char *items;
	size_t count;
};

/* A cursor, and the notations of the blanks that it has filled. */
struct walk {
	struct fact_cursor cursor;
	const struct fact_notation *blanks[MAX_BLANKS];
	int depth;
	bool lists_required; /* it gives the keys of the required facts, and no values */
};

static const struct fact_notation item_numbers = {1, INT32_MAX, .plain = true};

static bool is_continuation(const struct fact_row *row)
{
	return row->key && *row->key == '+';
}

/* The word after the "+" of a row that has one, or "". */
static const char *lead_in(const struct fact_row *row)
{
	return is_continuation(row) ? row->key + strspn(row->key, "+ ") : "";
}

/* How many of a key's letters, from here on, are those of a blank, or else are not. */
static size_t span(const char *key, bool of_blank)
{
	size_t length = 0;

	while (key[length] && (key[length] >= 'A' && key[length] <= 'Z') == of_blank)
		length++;
	return length;
}

static void point_at(struct fact_cursor *cursor, const struct fact_row *row)
{
	cursor->field = (char *)cursor->item + row->field.offset;
	for (int i = 0; i < MAX_BLANKS; i++)
		cursor->field = (char *)cursor->field + cursor->blanks[i] * row->field.strides[i];
	cursor->size = row->field.size;
	cursor->notation = row->notation;
}

static const char *key_text(const struct walk *walk, const char *pattern)
{
	struct fact_cursor cursor = walk->cursor;
	struct buffer key = {cursor.arena};

	cursor.text = &key;
	cursor.size = sizeof *cursor.blanks;
	for (int i = 0; i < walk->depth; i++) {
		size_t head = span(pattern, false);

		buffer_add_bytes(&key, pattern, head - strlen(" "));
		cursor.field = &cursor.blanks[i];
		cursor.notation = walk->blanks[i];
		fact_write_field(&cursor);
		pattern += head + span(pattern + head, true);
	}
	buffer_add(&key, pattern);
	return key.bytes;
}

static bool is_left_out(const struct fact_cursor *cursor, enum fact_presence presence)
{
	if (presence >= ALWAYS || (cursor->size != 1 && cursor->size != sizeof(int)))
		return false;

	int number = fact_number(cursor);

	return presence == IF_SET ? !number
				  : number < cursor->notation->min || number > fact_last(cursor);
}

static void write_fact(struct walk *walk, const struct fact_row *row)
{
	struct fact_cursor *cursor = &walk->cursor;
	const struct fact_row *part = row;

	point_at(cursor, row);
	if (is_left_out(cursor, row->presence))
		return;
	do {
		point_at(cursor, part);
		fact_put(cursor, lead_in(part));
		fact_write_field(cursor);
	} while (is_continuation(++part));
	if (cursor->text->length)
		fact_end(cursor, walk->depth ? key_text(walk, row->key) : row->key);
}

static void write_rows(struct walk *walk, const struct fact_row *rows);

static void write_once(struct walk *walk, const struct fact_row *row)
{
	if (row->when && !row->when(&walk->cursor))
		return;
	if (row->rows)
		write_rows(walk, row->rows);
	else if (walk->lists_required)
		facts_add(walk->cursor.arena, walk->cursor.facts, key_text(walk, row->key), "");
	else
		write_fact(walk, row);
}

static void write_each(struct walk walk, const struct fact_row *row)
{
	struct fact_cursor *cursor = &walk.cursor;
	int *number = &cursor->blanks[walk.depth];

	point_at(cursor, row);

	const struct any_list *list = row->each ? NULL : cursor->field;
	const struct fact_notation *each = cursor->notation = row->each ? row->each : &item_numbers;
	int last = list ? (int)list->count : fact_last(cursor);

	walk.blanks[walk.depth++] = each;
	for (*number = each->zero ? 0 : each->min; *number <= last; ++*number) {
		if (list)
			cursor->item = list->items + (*number - 1) * row->item_size;
		write_once(&walk, row);
	}
}

static bool has_required(const struct fact_row *row)
{
	for (const struct fact_row *inner = row->rows; inner && (inner->key || inner->rows);
	     inner++)
		if (has_required(inner))
			return true;
	return row->presence == REQUIRED;
}

static void write_rows(struct walk *walk, const struct fact_row *rows)
{
	for (const struct fact_row *row = rows; row->key || row->rows; row++) {
		if (is_continuation(row) || (walk->lists_required && !has_required(row)))
			continue;
		if (row->each || row->item_size)
			write_each(*walk, row);
		else
			write_once(walk, row);
	}
}

static struct facts write_all(struct walk walk, const struct fact_row *rows)
{
	struct facts facts = {0};

	walk.cursor.facts = &facts;
	walk.cursor.text = &(struct buffer){walk.cursor.arena};
	write_rows(&walk, rows);
	return facts;
}

struct facts fact_table_write(struct arena *arena, const struct fact_table *table, const void *root,
			      int seats, void *context)
{
	struct fact_cursor cursor = {arena, (void *)root, context, seats, .item = (void *)root};

	return write_all((struct walk){cursor}, table->rows);
}

/* A row with the group round it, and its key before the first blank and after the last. */
struct node {
	const struct fact_row *row;
	const struct node *group;
	size_t head_length;
	const char *tail;
};

struct nodes {
	const struct node **items;
	size_t count;
};

static void list_rows(struct arena *arena, const struct fact_row *rows, const struct node *group,
		      struct nodes *nodes)
{
	for (const struct fact_row *row = rows; row->key || row->rows; row++) {
		struct node *node = arena_copy(arena, &(struct node){row, group}, sizeof *node);

		if (row->rows) {
			list_rows(arena, row->rows, node, nodes);
		} else if (!is_continuation(row)) {
			node->head_length = span(row->key, false);
			node->tail = row->key + node->head_length;
			for (const char *at = node->tail; *at; at += span(at, false))
				node->tail = at += span(at, true);
			PUSH(arena, *nodes, node);
		}
	}
}

/* A fact, and the row that it is for. */
struct match {
	const struct fact *fact;
	const struct node *node; /* NULL if no key starts with the fact's first word */
	const char *blanks; /* the part of the key that fills them; NULL unless the rest fits */
	long rank, item;    /* the row's place in the table, and the fact's number in a list */
};

/* Of "count N phase" and "count N ends phase", the longer wins where both fit. */
static struct match find_row(struct arena *arena, struct nodes nodes, const struct fact *fact,
			     const char *key)
{
	size_t length = strlen(key), word = strcspn(key, " "), best = 0;
	struct match match = {fact};

	FOR_EACH (node, nodes) {
		const char *pattern = (*node)->row->key;

		if (*pattern != *key || strncmp(pattern, key, word) != 0 ||
		    (pattern[word] && pattern[word] != ' '))
			continue;

		size_t head = (*node)->head_length, fixed = head + strlen((*node)->tail);

		if (fixed > best && (pattern[head] ? length > fixed : length == fixed) &&
		    memcmp(key, pattern, head) == 0 && text_ends(key, (*node)->tail)) {
			best = fixed;
			match = (struct match){fact, *node,
					       text_slice(arena, key + head, length - fixed),
					       node - nodes.items};
		} else if (!match.node) {
			match.node = *node;
		}
	}
	if (match.blanks && match.node->group && match.node->group->row->item_size)
		match.item = strtol(match.blanks, NULL, 10);
	return match;
}

static int by_row(const void *first, const void *second)
{
	const struct match *one = first, *other = second;

	if (one->rank != other->rank)
		return one->rank < other->rank ? -1 : 1;
	if (one->item != other->item)
		return one->item < other->item ? -1 : 1;
	return one->fact < other->fact ? -1 : one->fact > other->fact;
}

/* The fact of an item's first row adds the item, if it is the next. */
static bool enter_item(struct fact_cursor *cursor, const struct fact_row *group, size_t index,
		       bool is_first_row)
{
	point_at(cursor, group);

	struct any_list *list = cursor->field;

	if (is_first_row && index == list->count && *cursor->value)
		list->items =
			arena_grow(cursor->arena, list->items, list->count++, group->item_size);
	if (index >= list->count || (is_first_row && !*cursor->value))
		return false;
	cursor->item = list->items + index * group->item_size;
	return true;
}

/* Takes the blanks of a row and of the groups round it from the key, outermost first. */
static bool enter(struct walk *walk, const struct node *node, const struct fact_row *fact_row)
{
	struct fact_cursor *cursor = &walk->cursor;
	const struct fact_row *row = node->row;
	const struct fact_notation *each = row->item_size ? &item_numbers : row->each;

	if ((node->group && !enter(walk, node->group, fact_row)) ||
	    (each && !fact_take(cursor, &cursor->key, each, &cursor->blanks[walk->depth++])))
		return false;
	if (row->item_size &&
	    !enter_item(cursor, row, cursor->blanks[walk->depth - 1] - 1, fact_row == row->rows))
		return false;
	return !row->accept || row->accept(cursor);
}

static bool read_value(struct fact_cursor *cursor, const struct fact_row *row)
{
	do {
		point_at(cursor, row);
		if (!fact_take_word(&cursor->value, lead_in(row)) || !fact_read_field(cursor) ||
		    (row->check && !row->check(cursor)))
			return false;
	} while (is_continuation(++row));
	return !*cursor->value;
}

static const char *tidied(struct arena *arena, const struct fact_table *table, const char *text)
{
	return table->tidy ? table->tidy(arena, text) : text;
}

struct fact_faults fact_table_read(struct arena *arena, const struct fact_table *table, void *root,
				   int seats, void *context, const struct facts *facts)
{
	const struct fact_cursor start = {arena, root, context, seats, .item = root};
	struct match *matches = arena_alloc(arena, (facts->count + 1) * sizeof *matches);
	struct fact_faults faults = {0};
	struct nodes nodes = {0};

	list_rows(arena, table->rows, NULL, &nodes);
	FOR_EACH (fact, *facts)
		matches[fact - facts->items] =
			find_row(arena, nodes, fact, tidied(arena, table, fact->key));
	if (table->in_order)
		qsort(matches, facts->count, sizeof *matches, by_row);
	for (const struct match *match = matches; match < matches + facts->count; match++) {
		const struct fact_row *row = match->node ? match->node->row : NULL;
		struct walk walk = {start};

		walk.cursor.key = match->blanks;
		walk.cursor.value = tidied(arena, table, match->fact->value);

		bool has_place = row && match->blanks && enter(&walk, match->node, row);
		bool in_value = has_place && !read_value(&walk.cursor, row);

		if (has_place && !in_value && !*walk.cursor.key)
			continue;
		/* A wrong value can spoil the keys that depend on it, so it is told first. */
		if (!faults.wrong || (table->in_order && !faults.in_value &&
				      (in_value || match->fact < faults.wrong)))
			faults = (struct fact_faults){match->fact, row, in_value};
	}

	struct facts required =
		write_all((struct walk){start, .lists_required = true}, table->rows);

	FOR_EACH (each, required)
		if (!faults.missing && !facts_get(facts, each->key))
			faults.missing = each->key;
	return faults;
}

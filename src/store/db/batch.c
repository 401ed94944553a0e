/* Writing a table's rows all at once: most of a small statement's cost is in starting it. */
#include "store/db/query.h"

static struct batch *batch_for(struct db *db, const struct batch *wanted)
{
	FOR_EACH (batch, db->batches)
		if (text_equal(batch->table, wanted->table) &&
		    text_equal(batch->columns, wanted->columns))
			return batch;
	PUSH(db->arena, db->batches, *wanted);
	return &db->batches.items[db->batches.count - 1];
}

void batch_add(struct db *db, const char *table, const char *columns, bool updates,
	       const struct parameter *values)
{
	int width = count_parameters(values);
	struct batch *batch = batch_for(db, &(struct batch){table, columns, updates, width});
	struct parameter *row = arena_copy(db->arena, values, width * sizeof *values);

	for (struct parameter *value = row; value < row + width; value++)
		if (value->kind == PARAMETER_BYTES && value->bytes)
			value->bytes = arena_copy(db->arena, value->bytes, (size_t)value->number);
	PUSH(db->arena, batch->rows, row);
	if (!db->in_transaction) {
		batches_send(db);
		db_settle(db);
	}
}

static void add_column(struct buffer *sql, const struct parameter *model, int number)
{
	const char *array =
		text_format(sql->arena, "unnest($%d::%s[])", number, parameter_type(model->kind));

	buffer_add(sql, number > 1 ? ", " : "");
	if (model->type)
		buffer_format(sql, "%s::%s", array, model->type);
	else if (model->kind == PARAMETER_TIME)
		buffer_format(sql, "to_timestamp(%s)", array);
	else
		buffer_add(sql, array);
	buffer_format(sql, " AS value%d", number);
}

static const char *statement_of(struct arena *arena, const struct batch *batch)
{
	struct buffer source = {arena}, values = {arena};

	for (int column = 0; column < batch->width; column++)
		add_column(&source, &batch->rows.items[0][column], column + 1);
	if (!batch->updates)
		return text_format(arena, "INSERT INTO %s (%s) SELECT %s", batch->table,
				   batch->columns, buffer_text(&source));
	for (int number = 2; number <= batch->width; number++)
		buffer_format(&values, number > 2 ? ", value%d" : "value%d", number);
	/* BETWEEN rules out a join that reads the whole table. */
	return text_format(arena,
			   "UPDATE %s SET (%s) = ROW (%s) FROM (SELECT %s) AS given"
			   " WHERE id BETWEEN value1 AND value1",
			   batch->table, batch->columns, buffer_text(&values),
			   buffer_text(&source));
}

/* One statement can change a row only once. */
static bool is_superseded(const struct batch *batch, size_t row, size_t end)
{
	for (size_t later = row + 1; batch->updates && later < end; later++)
		if (batch->rows.items[later]->number == batch->rows.items[row]->number)
			return true;
	return false;
}

static void send_rows(struct db *db, const struct batch *batch, size_t first, size_t end)
{
	if (first == end)
		return;

	struct parameters *columns = arena_alloc(db->arena, batch->width * sizeof *columns);
	struct parameter *arrays = arena_alloc(db->arena, (batch->width + 1) * sizeof *arrays);

	for (int column = 0; column < batch->width; column++)
		columns[column].items = arena_alloc(db->arena, (end - first) * sizeof *arrays);
	for (size_t row = first; row < end; row++) {
		if (is_superseded(batch, row, end))
			continue;
		for (int column = 0; column < batch->width; column++)
			columns[column].items[columns[column].count++] =
				batch->rows.items[row][column];
	}
	for (int column = 0; column < batch->width; column++)
		arrays[column] = ARRAY(columns[column]);
	db_send(db, statement_of(db->arena, batch), arrays);
}

void batches_send(struct db *db)
{
	FOR_EACH (batch, db->batches)
		send_rows(db, batch, 0, batch->before_mark);
	FOR_EACH (batch, db->batches) {
		if (batch->rows.count > batch->before_mark)
			db_prepare_to_write(db);
		send_rows(db, batch, batch->before_mark, batch->rows.count);
	}
	db->batches.count = 0;
}

void batches_mark(struct db *db, bool is_set)
{
	FOR_EACH (batch, db->batches)
		batch->before_mark = is_set ? batch->rows.count : 0;
}

void batches_undo(struct db *db)
{
	FOR_EACH (batch, db->batches)
		batch->rows.count = batch->before_mark;
}

/* Inserting several rows at once: most of a small statement's cost is in starting it. */
#include "store/query.h"

/* Each size of batch is a statement that every connection keeps. */
#define MAX_ROWS 16

void batch_add(struct db *db, const char *target, const struct parameter *values)
{
	struct batch *batch = &db->batch;
	int width = count_parameters(values);

	if (!text_equal(batch->target, target))
		batch_send(db);
	batch->target = target;
	for (int i = 0; i < width; i++)
		PUSH(db->arena, batch->values, values[i]);
	if (++batch->row_count == MAX_ROWS || !db->in_transaction)
		batch_send(db);
}

void batch_send(struct db *db)
{
	struct batch batch = db->batch;
	struct buffer sql = {db->arena};

	if (!batch.row_count)
		return;
	db->batch = (struct batch){0};

	size_t width = batch.values.count / batch.row_count;

	buffer_format(&sql, "INSERT INTO %s VALUES ($1", batch.target);
	for (size_t i = 1; i < batch.values.count; i++)
		buffer_format(&sql, i % width ? ", $%zu" : "), ($%zu", i + 1);
	buffer_add(&sql, ")");
	PUSH(db->arena, batch.values, (struct parameter){PARAMETER_END});
	db_query(db, buffer_text(&sql), batch.values.items);
}

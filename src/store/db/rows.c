/* Reading what a query found. */
#include <stdlib.h>
#include <string.h>

#include "store/db/query.h"

bool rows_next(struct rows *rows)
{
	if (!rows->reply)
		return false;
	if (!rows->reply->result)
		db_settle(rows->reply->db);
	rows->column = 0;
	return rows->reply->result && ++rows->row < PQntuples(rows->reply->result);
}

const char *read_text(struct rows *rows)
{
	int column = rows->column++;

	if (PQgetisnull(rows->reply->result, rows->row, column))
		return NULL;
	return PQgetvalue(rows->reply->result, rows->row, column);
}

int64_t read_number(struct rows *rows)
{
	const char *text = read_text(rows);

	return text ? strtoll(text, NULL, 10) : 0;
}

bool read_flag(struct rows *rows)
{
	return text_equal(read_text(rows), "t");
}

audience_t read_audience(struct rows *rows)
{
	const char *text = read_text(rows);
	audience_t audience;

	return text && audience_read(text, &audience) ? audience : AUDIENCE_NONE;
}

instant_t read_time(struct rows *rows)
{
	const char *text = read_text(rows);

	return text ? g_ascii_strtod(text, NULL) : 0;
}

const void *read_bytes(struct rows *rows, size_t *size)
{
	const char *text = read_text(rows);

	*size = 0;
	if (!text)
		return NULL;
	return arena_adopt(rows->arena, PQunescapeBytea((const unsigned char *)text, size),
			   PQfreemem);
}

void read_exactly(struct rows *rows, void *bytes, size_t size)
{
	size_t found;
	const void *value = read_bytes(rows, &found);

	if (value && found == size)
		memcpy(bytes, value, size);
}

int read_choice(struct rows *rows, const char *const *names)
{
	const char *text = read_text(rows);

	for (int i = 0; names[i]; i++)
		if (text_equal(names[i], text))
			return i;
	return 0;
}

int64_t first_number(struct rows rows)
{
	return rows_next(&rows) ? read_number(&rows) : 0;
}

struct ids read_ids(struct rows rows)
{
	struct ids ids = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, ids, read_number(&rows));
	return ids;
}

instant_t first_time(struct rows rows)
{
	return rows_next(&rows) ? read_time(&rows) : 0;
}

struct strings read_texts(struct rows rows)
{
	struct strings texts = {0};

	while (rows_next(&rows))
		PUSH(rows.arena, texts, read_text(&rows));
	return texts;
}

bool ids_contain(struct ids ids, int64_t id)
{
	FOR_EACH (each, ids)
		if (*each == id)
			return true;
	return false;
}

#include "model/letter_merging.h"

#include <sodium.h>
#include <string.h>

#include "model/news_size.h"

#define MOST_KEPT 20

static bool is_only_news(const struct letter *letter)
{
	return (letter->kind == LETTER_TALK || letter->kind == LETTER_NOTICE) &&
	       letter->news.count && !letter->paragraphs.count && !letter->list.count &&
	       !letter->shows_position;
}

/* Answers are alike if the later shows all that the earlier did, or a newer state of it. */
static const char *key_of_answer(struct arena *arena, const struct letter *letter)
{
	unsigned char hash[crypto_generichash_BYTES_MIN];
	const char *shape =
		text_format(arena, "%s %d %d %s %s %s", letter->subject ? letter->subject->id : "",
			    letter->shows_position, letter->shows_whole_past,
			    letter->list.count ? letter->list.items[0]->id : "",
			    letter->news.count ? message_write(arena, letter->news.items[0]) : "",
			    letter->document ? letter->document : "");

	crypto_generichash(hash, sizeof hash, (const unsigned char *)shape, strlen(shape), NULL, 0);
	return text_hex(arena, hash, sizeof hash);
}

static const char *key_of_threads(struct arena *arena, struct letter_threads threads)
{
	struct buffer key = {arena};

	buffer_add(&key, MERGE_KEY_THREADS);
	FOR_EACH (thread, threads)
		buffer_format(&key, " %s", thread->id);
	return buffer_text(&key);
}

const char *letter_merge_key(struct arena *arena, const struct letter *letter)
{
	if (letter->threads.count)
		return key_of_threads(arena, letter->threads);
	if (letter->question_id || letter->route || letter->sign_in_id || letter->files.count ||
	    letter->texts.count || letter->zip.count)
		return NULL;
	if (letter->kind == LETTER_ANSWER)
		return key_of_answer(arena, letter);
	if (letter->shows_position)
		return "position";
	return is_only_news(letter) ? MERGE_KEY_NEWS : NULL;
}

static struct messages joined(struct arena *arena, struct messages first, struct messages second)
{
	struct messages all = {0};

	FOR_EACH (message, first)
		PUSH(arena, all, *message);
	FOR_EACH (message, second)
		PUSH(arena, all, *message);
	return all;
}

/* The latest of them that differ from each other and from those that are shown anyway. */
static struct messages distinct(struct arena *arena, struct messages all, struct messages shown)
{
	struct strings seen = {0};
	struct messages kept = {0};

	FOR_EACH (message, shown)
		PUSH(arena, seen, message_write(arena, *message));
	for (size_t i = all.count; i-- > 0 && kept.count < MOST_KEPT;) {
		const char *form = message_write(arena, all.items[i]);

		if (!strings_contain(seen, form))
			kept = joined(arena, (struct messages){all.items + i, 1}, kept);
		PUSH(arena, seen, form);
	}
	return kept;
}

/* The record is a chain, so the latest receipts and heads vouch for those that are left out. */
static void absorb_proof(struct arena *arena, struct letter *letter, const struct letter *earlier)
{
	struct messages proof = {0};

	FOR_EACH (note, earlier->footnotes)
		if (message_argument(*note, "armour"))
			PUSH(arena, proof, *note);
	letter->footnotes =
		joined(arena, distinct(arena, proof, letter->footnotes), letter->footnotes);
}

static void absorb_answer(struct arena *arena, struct letter *letter, const struct letter *earlier)
{
	struct letter_carried *carried = &letter->carried;
	struct messages said = joined(arena, earlier->carried.answers, earlier->paragraphs);

	carried->answer_count += earlier->carried.answer_count + 1;
	carried->answers =
		distinct(arena, joined(arena, carried->answers, said), letter->paragraphs);
	FOR_EACH (line, earlier->unread)
		if (!strings_contain(letter->unread, *line) && letter->unread.count < MOST_KEPT)
			PUSH(arena, letter->unread, *line);
}

static void carry_thread(struct arena *arena, struct letter *letter, const struct thread *thread)
{
	letter->news_left_out += thread->left_out;
	FOR_EACH (item, thread->items)
		PUSH(arena, letter->carried.news, item->message);
}

void letter_carry_threads(struct arena *arena, struct letter *letter, struct letter_threads threads)
{
	/* What comes first is the first to be left out. */
	FOR_EACH (thread, threads)
		if (thread->is_public)
			carry_thread(arena, letter, thread);
	FOR_EACH (thread, threads)
		if (!thread->is_public)
			carry_thread(arena, letter, thread);
	letter->news_left_out += news_trim(arena, &letter->carried.news, NEWS_ROOM);
}

/* The two letters have the same threads, whose items are merged by their times. */
static void absorb_threads(struct arena *arena, struct letter_threads threads,
			   struct letter_threads earlier)
{
	for (size_t i = 0; i < threads.count && i < earlier.count; i++) {
		struct thread_items own = threads.items[i].items, all = {0};
		struct thread_items taken = earlier.items[i].items;
		size_t next = 0;

		FOR_EACH (item, taken) {
			while (next < own.count && own.items[next].at < item->at)
				PUSH(arena, all, own.items[next++]);
			PUSH(arena, all, *item);
		}
		while (next < own.count)
			PUSH(arena, all, own.items[next++]);
		threads.items[i].items = all;
		threads.items[i].left_out += earlier.items[i].left_out;
	}
	threads_fit(threads, THREAD_ROOM);
}

void letter_absorb(struct arena *arena, struct letter *letter, const struct letter *earlier)
{
	struct messages *news = &letter->carried.news;

	if (letter->threads.count) {
		absorb_threads(arena, letter->threads, earlier->threads);
		return;
	}
	letter_carry_threads(arena, letter, earlier->threads);
	*news = joined(arena, *news, earlier->carried.news);
	letter->news_left_out += earlier->news_left_out;
	/* An answer's news does not count as told, so it will come again. */
	if (earlier->kind == LETTER_ANSWER)
		absorb_answer(arena, letter, earlier);
	else
		*news = joined(arena, *news, earlier->news);
	letter->news_left_out += news_trim(arena, news, NEWS_ROOM);
	absorb_proof(arena, letter, earlier);
	letter->teaches |= earlier->teaches;
	letter->shows_whole_past |= earlier->shows_whole_past;
	if (!letter->attachment.name)
		letter->attachment = earlier->attachment;
}

#include "base/look_alike.h"

#include <glib.h>
#include <pthread.h>
#include <unicode/uchar.h>
#include <unicode/uspoof.h>

/* Once it is set up, any thread may use it. */
static USpoofChecker *checker;

static void open_checker(void)
{
	UErrorCode status = U_ZERO_ERROR;

	checker = uspoof_open(&status);
	uspoof_setRestrictionLevel(checker, USPOOF_HIGHLY_RESTRICTIVE);
}

static const USpoofChecker *spoof_checker(void)
{
	static pthread_once_t opened = PTHREAD_ONCE_INIT;

	pthread_once(&opened, open_checker);
	return checker;
}

static bool are_confusable(const char *one, const char *other)
{
	UErrorCode status = U_ZERO_ERROR;

	return uspoof_areConfusableUTF8(spoof_checker(), one, -1, other, -1, &status) != 0;
}

static const char *in_capitals(struct arena *arena, const char *name)
{
	return arena_adopt(arena, g_utf8_strup(name, -1), g_free);
}

bool names_look_alike(struct arena *arena, const char *one, const char *other)
{
	one = arena_adopt(arena, g_utf8_normalize(one, -1, G_NORMALIZE_NFKC), g_free);
	other = arena_adopt(arena, g_utf8_normalize(other, -1, G_NORMALIZE_NFKC), g_free);
	return are_confusable(one, other) ||
	       are_confusable(text_fold(arena, one), text_fold(arena, other)) ||
	       are_confusable(in_capitals(arena, one), in_capitals(arena, other));
}

bool name_is_disguised(const char *name)
{
	UErrorCode status = U_ZERO_ERROR;

	for (const char *at = name; *at; at = g_utf8_next_char(at))
		if (u_hasBinaryProperty((UChar32)g_utf8_get_char(at),
					UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
			return true;
	return uspoof_checkUTF8(spoof_checker(), name, -1, NULL, &status) != 0;
}

#include "files/charset.h"

#include <glib.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#define REPLACEMENT 0xfffd

/* Clients write these labels on text in the larger charset, and browsers read them so too. */
static const struct {
	const char *label, *meant;
} supersets[] = {
	{"us-ascii", "utf-8"},     {"iso-8859-1", "windows-1252"}, {"gb2312", "gb18030"},
	{"euc-kr", "windows-949"}, {"cp949", "windows-949"},
};

static const char *own_name(const char *label)
{
	UErrorCode status = U_ZERO_ERROR;

	return label ? ucnv_getAlias(label, 0, &status) : NULL;
}

static const char *charset_named(const char *label)
{
	const char *name = own_name(label);

	for (size_t i = 0; i < COUNT_OF(supersets); i++)
		if (text_equal(name, own_name(supersets[i].label)))
			return supersets[i].meant;
	return name ? name : "utf-8";
}

const char *charset_label(const char *label)
{
	const char *fit = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_";

	return own_name(label) && !label[strspn(label, fit)] ? label : "utf-8";
}

/* ICU's own mark is at times a control character. What is only irregular has lost no text. */
static void mark_undecoded(const void *context, UConverterToUnicodeArgs *place, const char *bytes,
			   int32_t size, UConverterCallbackReason reason, UErrorCode *status)
{
	(void)context;
	(void)bytes;
	(void)size;
	if (reason > UCNV_IRREGULAR)
		return;
	*status = U_ZERO_ERROR;
	if (reason != UCNV_IRREGULAR)
		ucnv_cbToUWriteUChars(place, &(UChar){REPLACEMENT}, 1, 0, status);
}

const char *charset_decode(struct arena *arena, const char *bytes, size_t size, const char *label)
{
	if (size == 0)
		return "";

	UErrorCode status = U_ZERO_ERROR;
	const char *marked = ucnv_detectUnicodeSignature(bytes, (int32_t)size, NULL, &status);
	UConverter *converter = ucnv_open(marked ? marked : charset_named(label), &status);
	g_autoptr(GString) text = g_string_sized_new(size);

	ucnv_setToUCallBack(converter, mark_undecoded, NULL, NULL, NULL, &status);
	for (const char *at = bytes; U_SUCCESS(status);) {
		UChar32 character = ucnv_getNextUChar(converter, &at, bytes + size, &status);
		/* These controls are bytes that ISO 8859 leaves unused and Windows has letters on.
		 */
		bool is_unused =
			(character >= 0x80 && character < 0xa0) || U_IS_SURROGATE(character);

		if (status != U_INDEX_OUTOFBOUNDS_ERROR)
			g_string_append_unichar(text, is_unused || U_FAILURE(status) ? REPLACEMENT
										     : character);
	}
	ucnv_close(converter);
	return text_clean(arena, text->str, text->len);
}

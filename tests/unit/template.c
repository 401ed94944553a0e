#include "unit.h"

#include <stdlib.h>

#include "base/file.h"
#include "render/markdown.h"
#include "render/template.h"

static const char *fill(struct arena *arena, const char *name, const char *source)
{
	static const char values[] = "{\"text\": \"<b a='&'>\\\"\", \"n\": 3, \"none\": [],"
				     " \"rows\": [{\"a\": {\"b\": \"x\"}}, {\"n\": 4}]}";
	char *folder = mkdtemp(text_copy(arena, "/tmp/turnpost-template-XXXXXX"));

	assert_non_null(folder);

	const char *path = text_format(arena, "%s/%s", folder, name);

	assert_true(file_write(path, source, strlen(source), 0600));
	templates_override_from(folder);

	const char *filled = template_fill(arena, name, json_read(arena, values));

	templates_override_from(NULL);
	file_remove_tree(folder);
	return filled;
}

static void values_are_escaped_except_in_plain_text(void **state)
{
	assert_string_equal(fill(*state, "a.html", "{{text}}"),
			    "&lt;b a=&#39;&amp;&#39;&gt;&quot;");
	assert_string_equal(fill(*state, "a.txt", "{{text}}"), "<b a='&'>\"");
}

static void sections_repeat_and_leave_no_lines(void **state)
{
	assert_string_equal(
		fill(*state, "a.txt",
		     "{{#rows}}\n{{a.b}}{{n}}\n  {{/rows}}\n{{! note }}\n"
		     "{{#none}}{{#rows}}no{{/rows}}{{/none}}{{^none}}{{%mail.news}}{{/none}}"),
		"x3\n4\nWhat happened");
}

static void a_broken_template_gives_nothing(void **state)
{
	assert_null(fill(*state, "a.txt", "{{#rows}}"));
	assert_null(fill(*state, "a.txt", "{{/rows}}"));
	assert_null(fill(*state, "a.txt", "{{>a.txt}}"));
	assert_null(fill(*state, "a.txt", "{{>missing.txt}}"));
}

static const char *markup_of(struct arena *arena, const char *markdown)
{
	return json_write(arena,
			  json_in(arena, json_pack("[o]", markdown_markup(arena, markdown))));
}

static void a_users_markdown_loads_and_runs_nothing(void **state)
{
	static const char *const hostile[] = {
		"[a](javascript:alert(1))",
		"[a](JaVa&#115;cript:alert(1) \"title\")",
		"<data:text/html,x>",
		"[a][b]\n\n[b]: //example.test",
		"[<vbscript:a>](file:b)",
		"![a](https://example.test/seen.gif)",
		"![![a](b)](c) ![[d](onerror=alert(1)//)](e)",
		"<script>a</script> <img src=a onerror=b> <a href=c>",
	};

	for (size_t i = 0; i < COUNT_OF(hostile); i++) {
		const char *html = markup_of(*state, hostile[i]);

		if (strstr(html, "<a") || strstr(html, "<img") || strstr(html, "<script"))
			fail_msg("%s", html);
	}
	assert_contains(markup_of(*state, "![The map](map.png)"), "The map (map.png)");
	assert_contains(markup_of(*state, "[**Go**](/out)"), "<strong>Go</strong> (/out)");
	assert_contains(markup_of(*state, "[a](HTTPS://example.test)"), "<a href=\\\"HTTPS://");

	struct buffer vast = {*state};

	buffer_format(&vast, "[a]: https://example.test/%020000d\n\n", 0);
	for (int i = 0; i < 300; i++)
		buffer_add(&vast, "[a] ");
	assert_true(strlen(markup_of(*state, buffer_text(&vast))) < 4000000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		UNIT(values_are_escaped_except_in_plain_text),
		UNIT(sections_repeat_and_leave_no_lines),
		UNIT(a_broken_template_gives_nothing),
		UNIT(a_users_markdown_loads_and_runs_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}

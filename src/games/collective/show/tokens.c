/* Units as drawn. A seat's number goes with its hue, and each kind has a shape of its own. */
#include "games/collective/show/draw.h"

/* Points given in radii from the centre. */
#define SHAPE(picture, centre, radius, ...)                                                        \
	placed(POINTS((picture)->arena, __VA_ARGS__), centre, radius)

static struct points placed(struct points points, struct point centre, double radius)
{
	FOR_EACH (point, points)
		*point = cc_offset(centre, radius, point->x, point->y);
	return points;
}

static void draw_letter(struct picture *picture, struct point at, double size, const char *text,
			enum ink ink)
{
	draw_text(picture, at, text, (struct lettering){ink, size, .bold = true, .room = size});
}

static void draw_web(struct picture *picture, struct point centre, double radius)
{
	struct paint thread = {.stroke = INK_WHITE, .width = radius / 7};
	struct points tips = points_round(picture->arena, centre, radius * 1.05, HEX_SIDES, 30);

	for (int i = 0; i < HEX_SIDES / 2; i++)
		draw_line(picture,
			  POINTS(picture->arena, tips.items[i], tips.items[i + HEX_SIDES / 2]),
			  thread);
	draw_polygon(picture, points_round(picture->arena, centre, radius * 0.68, HEX_SIDES, 30),
		     thread);
}

void cc_draw_emblem(struct picture *picture, struct point centre, double radius, enum kind kind,
		    enum ink ground)
{
	struct paint solid = {INK_WHITE}, pen = {.stroke = INK_WHITE, .width = radius / 3.5};
	const char *letter = text_format(picture->arena, "%c", cc_kinds[kind].letter);

	if (cc_is_ship(kind)) {
		draw_circle(picture, centre, radius, solid);
		if (kind == SHIP)
			draw_circle(picture, centre, radius * 0.45, (struct paint){ground});
		else
			draw_letter(picture, centre, radius * 1.35, letter, INK_BLACK);
	} else if (kind == SPRINTER) {
		draw_line(picture,
			  SHAPE(picture, centre, radius, {-0.75, -0.7}, {-0.1, 0}, {-0.75, 0.7}),
			  pen);
		draw_line(picture,
			  SHAPE(picture, centre, radius, {0.1, -0.7}, {0.75, 0}, {0.1, 0.7}), pen);
	} else if (kind == CLIMBER) {
		draw_polygon(picture,
			     SHAPE(picture, centre, radius, {-0.95, 0.75}, {0, -0.9}, {0.95, 0.75}),
			     solid);
	} else if (kind == WEAVER) {
		draw_web(picture, centre, radius);
	} else if (kind == JUMPER) {
		draw_line(picture,
			  SHAPE(picture, centre, radius, {-0.85, 0.75}, {-0.75, 0}, {-0.5, -0.5},
				{-0.1, -0.72}, {0.3, -0.5}, {0.55, 0.1}),
			  pen);
		draw_polygon(
			picture,
			SHAPE(picture, centre, radius, {0.05, 0.15}, {1.05, -0.05}, {0.7, 0.85}),
			solid);
	} else {
		draw_letter(picture, centre, radius * 2, letter, INK_WHITE);
	}
}

void cc_draw_badge(struct picture *picture, struct point centre, double radius, enum badge badge,
		   int number)
{
	struct paint light = {INK_WHITE, INK_BLACK, radius / 7};
	struct paint dark = {INK_BLACK, INK_WHITE, radius / 7};
	struct paint pen = {.stroke = INK_WHITE, .width = radius / 4};

	if (badge == BADGE_MARKER) {
		draw_polygon(picture, points_round(picture->arena, centre, radius * 1.3, 4, 0),
			     light);
		draw_letter(picture, centre, radius * 1.4, "P", INK_BLACK);
		return;
	}
	if (badge == BADGE_PARALYSED) {
		draw_box(picture, cc_offset(centre, radius, -1.15, -0.9), radius * 2.3,
			 radius * 1.8, radius / 2, dark);
		draw_polygon(picture,
			     SHAPE(picture, centre, radius, {-0.3, -0.72}, {-0.9, 0.15},
				   {-0.55, 0.15}, {-0.7, 0.72}, {-0.1, -0.15}, {-0.45, -0.15}),
			     (struct paint){INK_WHITE});
		draw_letter(picture, cc_offset(centre, radius, 0.45, 0), radius * 1.4,
			    text_format(picture->arena, "%d", number), INK_WHITE);
		return;
	}
	draw_circle(picture, centre, radius, dark);
	if (badge == BADGE_TRAP) {
		draw_letter(picture, centre, radius * 1.4, "T", INK_WHITE);
		return;
	}
	draw_line(picture, SHAPE(picture, centre, radius, {-0.45, -0.45}, {0.45, 0.45}), pen);
	draw_line(picture, SHAPE(picture, centre, radius, {-0.45, 0.45}, {0.45, -0.45}), pen);
}

static void draw_token(struct picture *picture, struct point centre, double size,
		       const struct unit *unit)
{
	struct point emblem = cc_offset(centre, size, 0.28, 0);

	if (!unit->owner) {
		draw_line(picture,
			  SHAPE(picture, centre, size, {-0.5, 0.1}, {-0.22, -0.22}, {-0.05, 0.15},
				{0.2, -0.25}, {0.28, 0.08}, {0.5, -0.1}),
			  (struct paint){.stroke = INK_MUTED, .width = size / 14});
		return;
	}
	draw_text(picture, cc_offset(centre, size, -0.4, 0),
		  text_format(picture->arena, "%d", unit->owner),
		  (struct lettering){INK_WHITE, size * 0.56, .bold = true, .room = size * 0.56});
	if (unit->kind == CLONE)
		draw_text(picture, emblem, text_format(picture->arena, "C%d", unit->life),
			  (struct lettering){INK_WHITE, size * 0.5, .room = size * 0.7});
	else
		cc_draw_emblem(picture, emblem, size * 0.35, unit->kind, cc_hue(unit->owner));
}

static void draw_badges(struct picture *picture, struct point centre, double radius,
			const struct unit *unit, const struct point places[BADGE_TRAP])
{
	const int counts[BADGE_TRAP] = {unit->power, unit->paralysed, unit->trapped};

	for (enum badge badge = 0; badge < BADGE_TRAP; badge++)
		if (counts[badge])
			cc_draw_badge(picture,
				      cc_offset(centre, radius, places[badge].x, places[badge].y),
				      cc_badge_radius(radius), badge, counts[badge]);
}

/* A stack shows its ground unit, its top one on a plate, and the count of those between. */
void cc_draw_stack(struct picture *picture, struct point centre, double radius,
		   const struct unit *ground, int height)
{
	static const struct point alone[] = {{0, -0.72}, {0.52, -0.56}, {-0.52, -0.56}};
	static const struct point below[] = {{-0.68, 0.1}, {0.7, 0.1}, {0.68, 0.48}};
	static const struct point above[] = {{-0.62, -0.5}, {0.64, -0.5}, {0, -0.86}};
	const struct unit *top = ground + height - 1;

	if (height == 1) {
		draw_token(picture, cc_offset(centre, radius, 0, -0.12), radius, ground);
		draw_badges(picture, centre, radius, ground, alone);
		return;
	}
	draw_token(picture, cc_offset(centre, radius, 0, 0.1), radius * 0.68, ground);
	draw_box(picture, cc_offset(centre, radius, -0.54, -0.76), radius * 1.08, radius * 0.58,
		 radius / 8, (struct paint){cc_hue(top->owner), INK_WHITE, radius / 18});
	draw_token(picture, cc_offset(centre, radius, 0, -0.46), radius * 0.68, top);
	if (height > 2) {
		struct point corner = cc_offset(centre, radius, -0.62, -0.17);

		draw_circle(picture, corner, cc_badge_radius(radius), (struct paint){INK_WHITE});
		draw_letter(picture, corner, radius * 0.32,
			    text_format(picture->arena, "+%d", height - 2), INK_BLACK);
	}
	draw_badges(picture, centre, radius, ground, below);
	draw_badges(picture, centre, radius, top, above);
}

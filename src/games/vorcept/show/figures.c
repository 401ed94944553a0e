#include "games/vorcept/show/figures.h"

#define MAX_CORNERS 12
#define STAR_POINTS 6

/* Corners for a radius of 1, ending at (0, 0). The Drone and the Lumena are worked out. */
static const struct point outlines[KINDS][MAX_CORNERS + 1] = {
	[HOST] = {{-0.85, 0.8},
		  {-1.05, -0.75},
		  {-0.45, -0.25},
		  {0, -1.05},
		  {0.45, -0.25},
		  {1.05, -0.75},
		  {0.85, 0.8}},
	[SCOUT] = {{0, -1.15}, {1.1, 0.8}, {-1.1, 0.8}},
	[VECTOR] = {{0, -1.1}, {1.05, -0.05}, {0, 1}, {-1.05, -0.05}},
	[BLOCK] = {{-0.85, -0.7}, {0.85, -0.7}, {0.85, 0.7}, {-0.85, 0.7}},
	[IMP] = {{-0.8, -1},
		 {-0.3, -0.45},
		 {0.3, -0.45},
		 {0.8, -1},
		 {0.75, 0.1},
		 {0, 0.9},
		 {-0.75, 0.1}},
	[GARGOYLE] = {{0, -0.7},
		      {0.3, -0.3},
		      {1.25, -0.75},
		      {1.1, 0.45},
		      {0.55, 0.2},
		      {0, 0.9},
		      {-0.55, 0.2},
		      {-1.1, 0.45},
		      {-1.25, -0.75},
		      {-0.3, -0.3}},
	[BALOR] = {{-0.9, -0.9},
		   {-0.5, -0.9},
		   {-0.5, -0.5},
		   {-0.2, -0.5},
		   {-0.2, -0.9},
		   {0.2, -0.9},
		   {0.2, -0.5},
		   {0.5, -0.5},
		   {0.5, -0.9},
		   {0.9, -0.9},
		   {0.9, 0.85},
		   {-0.9, 0.85}},
	[LAVA] = {{-0.45, 0.8},
		  {-0.75, 0.3},
		  {-0.6, -0.45},
		  {-0.3, -0.1},
		  {0.05, -1},
		  {0.35, -0.2},
		  {0.6, -0.5},
		  {0.75, 0.3},
		  {0.45, 0.8}},
};

static struct point on_stand(struct stand stand, double x, double y)
{
	return (struct point){stand.centre.x + x * stand.radius, stand.centre.y + y * stand.radius};
}

static struct points star(struct arena *arena, struct stand stand)
{
	struct points tips =
		points_round(arena, stand.centre, 1.1 * stand.radius, 2 * STAR_POINTS, 0);
	struct points dips =
		points_round(arena, stand.centre, 0.62 * stand.radius, 2 * STAR_POINTS, 0);

	for (size_t i = 1; i < tips.count; i += 2)
		tips.items[i] = dips.items[i];
	return tips;
}

static void draw_shape(struct picture *picture, struct stand stand, enum kind kind,
		       struct paint paint)
{
	struct points corners = {0};

	if (kind == DRONE) {
		draw_circle(picture, stand.centre, 0.85 * stand.radius, paint);
		return;
	}
	if (kind == LUMENA)
		corners = star(picture->arena, stand);
	for (const struct point *corner = outlines[kind]; corner->x != 0 || corner->y != 0;
	     corner++)
		PUSH(picture->arena, corners, on_stand(stand, corner->x, corner->y));
	draw_polygon(picture, corners, paint);
}

static struct paint paint_of(struct stand stand, seat_t seat)
{
	return seat == 1 ? (struct paint){INK_BLUE, INK_BLUE, stand.radius / 10}
			 : (struct paint){INK_WHITE, INK_ORANGE, stand.radius / 5.5};
}

void vc_draw_figure(struct picture *picture, struct stand stand, seat_t seat, enum kind kind)
{
	if (kind == LAVA || kind == BLOCK) {
		draw_shape(picture, stand, kind, (struct paint){kind == LAVA ? INK_RED : INK_GREY});
		return;
	}
	draw_shape(picture, stand, kind, paint_of(stand, seat));
	/* As on the real pieces, a number gives the length of the jump. */
	if (kind == DRONE || kind == SCOUT || kind == VECTOR)
		draw_text(picture, on_stand(stand, 0, kind == SCOUT ? 0.18 : 0),
			  text_format(picture->arena, "%d", vc_kinds[kind].range),
			  (struct lettering){seat == 1 ? INK_WHITE : INK_BLACK, stand.radius,
					     .bold = true});
}

void vc_draw_pylon(struct picture *picture, struct stand stand)
{
	draw_polygon(picture,
		     POINTS(picture->arena, on_stand(stand, 0, -1.25), on_stand(stand, 0.3, -0.8),
			    on_stand(stand, 0.45, 0.55), on_stand(stand, 0.8, 0.55),
			    on_stand(stand, 0.8, 0.85), on_stand(stand, -0.8, 0.85),
			    on_stand(stand, -0.8, 0.55), on_stand(stand, -0.45, 0.55),
			    on_stand(stand, -0.3, -0.8)),
		     (struct paint){INK_WHITE});
}

void vc_draw_fallen(struct picture *picture, struct stand stand, seat_t seat, enum kind kind)
{
	struct paint stroke = {.stroke = INK_DANGER, .width = stand.radius / 5};
	enum ink hue = seat == 1 ? INK_BLUE : INK_ORANGE;

	draw_shape(picture, stand, kind,
		   (struct paint){seat == 1 ? INK_TINT(hue) : INK_PAPER, hue, stand.radius / 12,
				  true});
	for (int way = -1; way <= 1; way += 2)
		draw_line(picture,
			  POINTS(picture->arena, on_stand(stand, -0.65, 0.65 * way),
				 on_stand(stand, 0.65, -0.65 * way)),
			  stroke);
}

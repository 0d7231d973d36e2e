/* The kernel's loop in C, as a yardstick: equal elastic discs in a square, on an even grid.
   It has none of the rules for hard contacts, and keeps each time in one double. */

#include <math.h>
#include <stdlib.h>

enum { NOBODY = -9, CELL_X = -4, CELL_Y = -3, WALL_X = -2, WALL_Y = -1 };

typedef struct {
    double x, y, vx, vy, time, meeting;
    int version, following, cell, partner, partner_version, due_with;
} Ball;

static Ball *balls;
static double *due, radius, half, width;
static int *first, *tree, count, leaves, rows;
static long events;

static void rank(int ball) {
    int node = leaves + ball, winner = tree[node] = ball;
    while (node > 1) {
        int rival = tree[node ^ 1];
        if (due[rival] < due[winner]) winner = rival;
        node >>= 1;
        if (winner != ball && tree[node] == winner) return;
        tree[node] = winner;
    }
}

static void look_in(int ball, int cell, double now) {
    Ball *a = balls + ball;
    double x = a->x + a->vx * (now - a->time), y = a->y + a->vy * (now - a->time);
    for (int other = first[cell]; other >= 0; other = balls[other].following) {
        Ball *b = balls + other;
        double dx = b->x + b->vx * (now - b->time) - x, dy = b->y + b->vy * (now - b->time) - y;
        double vx = b->vx - a->vx, vy = b->vy - a->vy, closing = -(dx * vx + dy * vy);
        if (closing <= 0) continue;
        double gap = dx * dx + dy * dy - 4 * radius * radius;
        double discriminant = closing * closing - (vx * vx + vy * vy) * gap;
        if (discriminant <= 0) continue;
        double time = now + (gap > 0 ? gap / (closing + sqrt(discriminant)) : 0);
        if (time < a->meeting) a->meeting = time, a->partner = other, a->partner_version = b->version;
    }
}

/* The time until it leaves its strip of cells, or meets the wall at the end of the last one. */
static double exit_delay(double place, double speed, int strip, int *is_wall) {
    *is_wall = speed > 0 ? strip == rows - 2 : strip == 1;
    double edge = *is_wall ? copysign(half - radius, speed) : (strip - (speed < 0)) * width - half;
    return speed ? (edge - place) / speed : INFINITY;
}

static void find_due(int ball) {
    Ball *a = balls + ball;
    int wall_x, wall_y;
    double along_x = exit_delay(a->x, a->vx, a->cell / rows, &wall_x);
    double along_y = exit_delay(a->y, a->vy, a->cell % rows, &wall_y);
    a->due_with = along_x < along_y ? (wall_x ? WALL_X : CELL_X) : (wall_y ? WALL_Y : CELL_Y);
    due[ball] = a->time + (along_x < along_y ? along_x : along_y);
    if (a->meeting < due[ball]) due[ball] = a->meeting, a->due_with = a->partner;
    rank(ball);
}

static void look_around(int ball, double now) {
    balls[ball].meeting = INFINITY;
    for (int column = -1; column <= 1; column++)
        for (int row = -1; row <= 1; row++) look_in(ball, balls[ball].cell + column * rows + row, now);
    find_due(ball);
}

static void house(int ball, int cell) {
    balls[ball].cell = cell, balls[ball].following = first[cell], first[cell] = ball;
}

static void cross(int ball, int step, int aside, double now) {
    int *link = first + balls[ball].cell;
    while (*link != ball) link = &balls[*link].following;
    *link = balls[ball].following;
    house(ball, balls[ball].cell + step);
    for (int side = -1; side <= 1; side++) look_in(ball, balls[ball].cell + step + side * aside, now);
    find_due(ball);
}

static void arrive(Ball *a, double now) {
    a->x += a->vx * (now - a->time), a->y += a->vy * (now - a->time), a->time = now, a->version++;
}

void start(int balls_given, const double *states, double radius_given, double side, double cells) {
    count = balls_given, radius = radius_given, half = side / 2, events = 0;
    rows = (int)sqrt(cells * count) + 2, width = side / (rows - 2);
    for (leaves = 1; leaves < count; leaves *= 2) {}
    balls = calloc(count, sizeof(Ball)), due = malloc((count + 1) * sizeof(double));
    first = malloc(rows * rows * sizeof(int)), tree = malloc(2 * leaves * sizeof(int));
    for (int cell = 0; cell < rows * rows; cell++) first[cell] = NOBODY;
    for (int node = 0; node < 2 * leaves; node++) tree[node] = count;
    due[count] = INFINITY;
    for (int ball = 0; ball < count; ball++, states += 4) {
        balls[ball] = (Ball){states[0], states[1], states[2], states[3]};
        house(ball, (1 + (int)((states[0] + half) / width)) * rows + 1 + (int)((states[1] + half) / width));
        look_around(ball, 0);
    }
}

/* Returns how many events there have been. */
long run_to(double until) {
    while (due[tree[1]] <= until) {
        int ball = tree[1];
        Ball *a = balls + ball;
        int other = a->due_with;
        double now = due[ball];
        if (other == CELL_X) {
            cross(ball, a->vx > 0 ? rows : -rows, 1, now);
        } else if (other == CELL_Y) {
            cross(ball, a->vy > 0 ? 1 : -1, rows, now);
        } else if (other < 0) {
            arrive(a, now), events++;
            if (other == WALL_X) a->vx = -a->vx;
            else a->vy = -a->vy;
            look_around(ball, now);
        } else if (balls[other].version != a->partner_version) {
            look_around(ball, now);
        } else {
            Ball *b = balls + other;
            arrive(a, now), arrive(b, now), events++;
            double dx = b->x - a->x, dy = b->y - a->y;
            double kick = (dx * (a->vx - b->vx) + dy * (a->vy - b->vy)) / (dx * dx + dy * dy);
            a->vx -= kick * dx, a->vy -= kick * dy, b->vx += kick * dx, b->vy += kick * dy;
            look_around(ball, now), look_around(other, now);
        }
    }
    return events;
}

void read_states(double *states, double now) {
    for (Ball *a = balls; a < balls + count; a++, states += 4) {
        states[0] = a->x + a->vx * (now - a->time), states[1] = a->y + a->vy * (now - a->time);
        states[2] = a->vx, states[3] = a->vy;
    }
}

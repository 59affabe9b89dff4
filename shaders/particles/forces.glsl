// Motion without a closed form. A state is the position (xy) and the velocity (zw) of a particle, in effect units and
// relative to its spawn position.
#include "motion.glsl"

uniform samplerBuffer u_states;

const float step_seconds = 1.0 / float(STEPS_PER_SECOND);

// The birth time and position of a particle, bit-identical in every frame.
struct Birth {
    // The last step before the birth, relative to the current step, and the fraction of a step since then.
    int step_number;
    float phase;
    // Relative to the anchor of the obstacles.
    vec2 origin;
};

Birth get_birth(Emission emission, Body body) {
    float phase = float(int((emission.birth_phase + body.number * emission.birth_phase_step) >> 8)) / 16777216.0;
    int step_number = int(roundEven((emitter.since_step - body.age) * float(STEPS_PER_SECOND) - phase));
    return Birth(step_number, phase,
                 emission.path_origin + emission.path_velocity * (float(step_number - emission.path_step) + phase));
}

vec4 get_initial_state(Emission emission, Body body) {
    return vec4(body.offset, body.velocity + emission.source_velocity * emitter.levels[0].inherit);
}

vec2 reflect_velocity(vec2 velocity, vec2 normal) {
    float impact = max(-dot(velocity, normal), 0.0);
    vec2 tangent_velocity = velocity + normal * impact;
    // Friction is proportional to the impulse, so it does not depend on the step length.
    float friction_loss = emitter.friction * (1.0 + emitter.bounce) * impact / max(length(tangent_velocity), 1e-6);
    return tangent_velocity * max(1.0 - friction_loss, 0.0) + normal * impact * emitter.bounce;
}

// The first surface that a move hits.
struct Contact {
    // The fraction of the move. It is above 1 if there is no contact.
    float fraction;
    vec2 normal;
};

// A swept test, so a fast particle cannot tunnel through a thin box.
Contact find_box_contact(vec2 start, vec2 move, vec4 box) {
    vec2 rate = 1.0 / mix(move, vec2(1e-9), lessThan(abs(move), vec2(1e-9)));
    vec2 entry_times = min((box.xy - start) * rate, (box.zw - start) * rate);
    vec2 exit_times = max((box.xy - start) * rate, (box.zw - start) * rate);
    float fraction = max(entry_times.x, entry_times.y);
    return Contact(fraction >= 0.0 && fraction < min(exit_times.x, exit_times.y) ? fraction : 2.0,
                   -sign(move) * (entry_times.x > entry_times.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)));
}

// A particle that is born under the floor or inside a box passes through it.
Contact find_contact(vec2 start, vec2 move, vec2 origin, float obstacle_scale) {
    Contact first = Contact(2.0, vec2(0.0, -1.0));
    float height = emitter.floor_level * obstacle_scale - origin.y - start.y;
    if (FLOOR && move.y > height && height >= -0.01) first.fraction = clamp(height / max(move.y, 1e-9), 0.0, 1.0);
    for (int i = 0; i < BOXES; ++i) {
        Contact contact = find_box_contact(start, move, emitter.boxes[i] * obstacle_scale - origin.xyxy);
        if (contact.fraction < first.fraction) first = contact;
    }
    return first;
}

// A move from one state to another.
struct Move {
    vec4 start;
    vec4 end;
};

// The remainder of `move` after its first bounce. With `stops`, the particle stays at the contact.
Move bounce_once(Move move, vec2 origin, float obstacle_scale, bool stops) {
    vec4 change = move.end - move.start;
    Contact contact = find_contact(move.start.xy, change.xy, origin, obstacle_scale);
    if (contact.fraction > 1.0) return move;
    // The velocity that the move gains after the contact is not reflected, since that would add energy.
    vec4 remainder = change * (1.0 - contact.fraction);
    vec2 velocity = reflect_velocity(move.end.zw - remainder.zw, contact.normal);
    // Stops before the contact, since in a corner that point may lie on a second surface.
    float margin = 0.01 / max(length(change.xy), 1e-9);
    vec2 start = move.start.xy + change.xy * max(contact.fraction - margin, 0.0);
    vec2 end = move.end.xy + contact.normal * (0.01 - dot(remainder.xy, contact.normal) * (1.0 + emitter.bounce));
    return Move(vec4(start, velocity), vec4(stops ? start : end, velocity + remainder.zw));
}

// A corner takes two bounces. A move that needs more ends at the third contact.
vec4 resolve_collisions(vec4 state, vec4 before, vec2 origin, float obstacle_scale) {
    Move move = Move(before, state);
    if (FLOOR || BOXES > 0) move = bounce_once(move, origin, obstacle_scale, false);
    if (BOXES > 0) move = bounce_once(bounce_once(move, origin, obstacle_scale, false), origin, obstacle_scale, true);
    return move.end;
}

// Extrapolates the last simulated state to the current time.
vec4 extrapolate_state(Emission emission, Body body, int index) {
    vec4 state = texelFetch(u_states, emission.state + index);
    vec4 now = vec4(state.xy + state.zw * clamp(body.age, 0.0, emitter.since_step), state.zw);
    now = resolve_collisions(now, state, get_birth(emission, body).origin, emission.obstacle_scale);
    return vec4(body.origin, 0.0, 0.0) + now * emission.scale;
}

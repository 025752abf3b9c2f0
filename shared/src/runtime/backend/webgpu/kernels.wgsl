// One entry point for each operation of `Program`. They need no optional feature.

// The operation's operands. Each entry point says what `a` to `f` mean to it.
struct Operands {
    x: u32,
    out: u32,
    rows: u32,
    width: u32,
    a: u32,
    b: u32,
    c: u32,
    d: u32,
    e: u32,
    f: u32,
}

@group(0) @binding(0) var<uniform> op: Operands;
@group(0) @binding(1) var<storage, read> indices: array<u32>;
@group(0) @binding(2) var<storage, read_write> scratch: array<f32>;
@group(0) @binding(3) var<storage, read_write> cache: array<f32>;
// A vector's floats, or a matrix's signed bytes in panels of 16 outputs, and then its scales.
@group(1) @binding(0) var<storage, read> weights: array<u32>;

const PANEL = 16u;
const THREADS = 64u;
const SLICES = THREADS / PANEL;
const RELU = 1u;
const ADD = 2u;

var<workgroup> partial: array<vec4f, THREADS>;

fn weight(index: u32) -> f32 {
    return bitcast<f32>(weights[index]);
}

fn four_weights(output: u32, group: u32) -> vec4f {
    let row_groups = (op.width + 3u) / 4u;
    let bytes = bitcast<i32>(weights[(output / PANEL * row_groups + group) * PANEL + output % PANEL]);
    return vec4f((vec4i(bytes) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u));
}

fn put(index: u32, value: f32, epilogue: u32) {
    if epilogue == ADD {
        scratch[index] += value;
    } else {
        scratch[index] = select(value, max(value, 0.0), epilogue == RELU);
    }
}

// a: the ids, b: the epilogue, c: the scales
@compute @workgroup_size(THREADS)
fn embed(@builtin(global_invocation_id) at: vec3u) {
    if at.x < op.width {
        let id = indices[op.a + at.y];
        put(op.out + at.y * op.width + at.x, four_weights(id, at.x / 4u)[at.x % 4u] * weight(op.c + id), op.b);
    }
}

// a: the bits of epsilon
@compute @workgroup_size(THREADS)
fn norm(@builtin(workgroup_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
    let row = op.x + at.y * op.width;
    var squares = 0.0;
    for (var k = thread; k < op.width; k += THREADS) {
        squares += scratch[row + k] * scratch[row + k];
    }
    partial[thread].x = squares;
    workgroupBarrier();
    squares = 0.0;
    for (var other = 0u; other < THREADS; other++) {
        squares += partial[other].x;
    }
    let scale = inverseSqrt(squares / f32(op.width) + bitcast<f32>(op.a));
    for (var k = thread; k < op.width; k += THREADS) {
        scratch[op.out + at.y * op.width + k] = scratch[row + k] * scale * weight(k);
    }
}

// A row's last group may reach past its end, where the weights are zeros.
fn four_inputs(row: u32, group: u32) -> vec4f {
    let at = vec4u(op.x + min(row, op.rows - 1u) * op.width) + min(4u * group + vec4u(0u, 1u, 2u, 3u), vec4u(op.width - 1u));
    return vec4f(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
}

// A workgroup takes one panel and four rows, and each of its slices a share of the inputs.
// a: the outputs, b: the epilogue, c: the scales
@compute @workgroup_size(THREADS)
fn product(@builtin(workgroup_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
    let output = at.x * PANEL + thread % PANEL;
    let slice = thread / PANEL;
    let row = 4u * at.y;
    var sums = vec4f();
    for (var group = slice; 4u * group < op.width; group += SLICES) {
        let four = four_weights(output, group);
        sums.x += dot(four, four_inputs(row, group));
        if row + 1u < op.rows {
            sums.y += dot(four, four_inputs(row + 1u, group));
            sums.z += dot(four, four_inputs(row + 2u, group));
            sums.w += dot(four, four_inputs(row + 3u, group));
        }
    }
    partial[thread] = sums;
    workgroupBarrier();
    // Now each slice finishes one of the four rows.
    if output < op.a && row + slice < op.rows {
        var total = 0.0;
        for (var other = thread % PANEL; other < THREADS; other += PANEL) {
            total += partial[other][slice];
        }
        put(op.out + (row + slice) * op.a + output, total * weight(op.c + output), op.b);
    }
}

// a: the places, b: their offset
@compute @workgroup_size(THREADS)
fn cache_write(@builtin(global_invocation_id) at: vec3u) {
    if at.x < op.width {
        cache[indices[op.a + at.y] + op.b + at.x] = scratch[op.x + at.y * op.width + at.x];
    }
}

// A workgroup takes one head of one row.
// a: the spans, b: the places' offset, c: the heads, d: whether there is a bias, e: the attention weights, f: their stride
@compute @workgroup_size(THREADS)
fn attend(@builtin(workgroup_id) at: vec3u, @builtin(local_invocation_index) thread: u32) {
    let size = op.width / op.c;
    let head = at.x * size;
    let places = indices[op.a + 3u * at.y];
    let count = indices[op.a + 3u * at.y + 1u];
    let buckets = indices[op.a + 3u * at.y + 2u];
    let query = op.x + at.y * op.width + head;
    let scores = op.e + (at.y * op.c + at.x) * op.f;
    for (var entry = thread; entry < count; entry += THREADS) {
        let key = indices[places + entry] + op.b + head;
        var score = 0.0;
        for (var k = 0u; k < size; k++) {
            score += scratch[query + k] * cache[key + k];
        }
        if op.d != 0u {
            score += weight(indices[buckets + entry] * op.c + at.x);
        }
        scratch[scores + entry] = score;
    }
    storageBarrier();
    var top = scratch[scores];
    for (var entry = 1u; entry < count; entry++) {
        top = max(top, scratch[scores + entry]);
    }
    var total = 0.0;
    for (var entry = 0u; entry < count; entry++) {
        total += exp(scratch[scores + entry] - top);
    }
    storageBarrier();
    for (var entry = thread; entry < count; entry += THREADS) {
        scratch[scores + entry] = exp(scratch[scores + entry] - top) / total;
    }
    storageBarrier();
    for (var k = thread; k < size; k += THREADS) {
        var context = 0.0;
        for (var entry = 0u; entry < count; entry++) {
            context += scratch[scores + entry] * cache[indices[places + entry] + op.b + op.width + head + k];
        }
        scratch[op.out + at.y * op.width + head + k] = context;
    }
}

// A vertex's colour is its baked light. `uv_b` holds its texture layer and how fast that drifts.

#import bevy_pbr::forward_io::VertexOutput
#import bevy_pbr::mesh_view_bindings as scene

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var layers: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var layer_sampler: sampler;

const ZENITH = vec3(0.11, 0.32, 0.92);
const CLOUD_REACH = 380.0;

// The colour, and the distances at which it starts and is complete.
struct Haze {
    colour: vec3<f32>,
    start: f32,
    end: f32,
}

fn haze() -> Haze {
#ifdef DISTANCE_FOG
    return Haze(scene::fog.base_color.rgb, scene::fog.be.x, scene::fog.be.y);
#else
    return Haze(ZENITH, 1e5, 2e5);
#endif
}

// 1 in the open and 0 inside a fluid, whose haze starts behind the eye.
fn openness() -> f32 {
    return step(0.0, haze().start);
}

// Far things fade into the very colour that the sky has behind them.
fn backdrop(direction: vec3<f32>) -> vec3<f32> {
    let low = 1.0 - saturate(direction.y - 0.02);
    return mix(haze().colour, ZENITH, (1.0 - low * low * low * low) * openness());
}

fn sun(direction: vec3<f32>) -> vec3<f32> {
    // The direction of the baked shadows.
    let toward = normalize(vec3(1.0 / 2.0, 1.0, 1.0 / 3.0));
    let across = normalize(cross(toward, vec3(0.0, 1.0, 0.0)));
    let nearness = saturate(dot(direction, toward));
    let offset = max(abs(dot(direction, across)), abs(dot(direction, cross(across, toward))));
    let disc = (step(offset, 0.06) + 0.2 * step(offset, 0.08)) * step(0.5, nearness);
    return vec3(1.0, 0.85, 0.45) * (disc + 0.25 * pow(nearness, 40.0));
}

fn paint(in: VertexOutput) -> vec4<f32> {
    let layer = i32(in.uv_b.x + 0.5);
#ifdef FINISH_LETTERING
    // Blends only across the one screen pixel that a texel's edge passes through.
    let size = vec2<f32>(textureDimensions(layers));
    let texel = in.uv * size;
    let edge = round(texel);
    let uv = (edge + clamp((texel - edge) / fwidth(texel), vec2(-0.5), vec2(0.5))) / size;
    return textureSampleGrad(layers, layer_sampler, uv, layer, dpdx(in.uv) * 0.7, dpdy(in.uv) * 0.7);
#else
    // Grazing floors would blur a few blocks ahead without the bias.
    let uv = in.uv - vec2(0.0, in.uv_b.y * scene::globals.time);
    return textureSampleBias(layers, layer_sampler, uv, layer, -0.6);
#endif
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let offset = in.world_position.xyz - scene::view.world_position;
    let direction = normalize(offset);
    let behind = backdrop(direction);
#ifdef FINISH_SKY
    return vec4(behind + sun(direction) * openness(), 1.0);
#else ifdef FINISH_CLOUD
    let clearness = 0.9 - 0.9 * smoothstep(0.3, 1.0, length(offset.xz) / CLOUD_REACH);
    return vec4(mix(behind, in.color.rgb, clearness * openness()), 1.0);
#else
    var colour = paint(in) * in.color;
#ifdef FINISH_CUTOUT
    if colour.a < 0.4 {
        discard;
    }
#endif
    // In the open, height counts for less, so that a flier still sees the ground.
    let distance = length(offset * vec3(1.0, 1.0 - 0.6 * openness(), 1.0));
    let depth = smoothstep(haze().start, haze().end, distance);
    let faded = depth * mix(1.0, depth, openness());
#ifdef FINISH_WATER
    let slant = 1.0 - abs(direction.y);
    let sheen = slant * slant * slant * slant * step(in.uv_b.y, 0.1);
    colour = mix(colour, vec4(mix(colour.rgb, behind, 0.25), 0.95), sheen);
    return vec4(mix(colour.rgb, behind, faded), colour.a);
#else
    return vec4(mix(colour.rgb, behind, faded), 1.0);
#endif
#endif
}

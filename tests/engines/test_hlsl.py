"""The HLSL includes are compiled by glslang as pixel shaders, and run through wgpu."""

import subprocess

import numpy as np
import pytest
import shots as ours
import wgpu
from PIL import Image
from shots import difference, encoded

# For each function: its file, its textures, how it is called, and the color that it gives.
CALLS = {
    "baked": (
        "melt/material.hlsl",
        ["melt/keys_flow", "melt/keys_color"],
        "EmberwoodBaked_float(uv, now, is_v_up, state, t0, t1, color, alpha);",
    ),
    "lit": (
        "melt/material.hlsl",
        [f"melt/keys_{name}" for name in ["flow", "glow", "albedo", "normal", "orm"]],
        ("float3 albedo, glow; float ao, rough, metal;"
        "EmberwoodLit_float(uv, now, is_v_up, state, t0, t1, t2, t3, t4, albedo, glow, color, ao, rough, metal, alpha);"
        "color = 0.5 + 0.5 * color; alpha = dot(albedo + glow, ao);"),
    ),
    "heat": (
        "melt/material.hlsl",
        [f"melt/times_{name}{part}" for name in "abc" for part in ["", "_fine"]],
        "float heat; EmberwoodHeat_float(uv, now, state, t0, t1, t2, t3, t4, t5, heat); color = heat;",
    ),
    "flipbook": (
        "slam_motion.hlsl",
        ["slam", "slam_motion"],
        "EmberwoodFlipbook_float(uv, now, is_v_up, state, t0, t1, color, alpha);",
    ),
}
SRGB = ("color", "glow", "albedo", "slam")
CORNERS = """
@vertex fn main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner, corner >> 1u) & vec2u(1u)) * 4.0 - 1.0, 0.0, 1.0);
}"""


def compiled(files, name, is_v_up, side):
    include, textures, call = CALLS[name]
    declared = "".join(f"[[vk::binding({2 + number})]] Texture2D t{number};\n" for number in range(len(textures)))
    (files.references / "a.frag").write_text(f"""{(files.folder / include).read_text()}
[[vk::binding(0)]] cbuffer Values {{ float now; }};
[[vk::binding(1)]] SamplerState state;
{declared}
float4 main(float4 pixel : SV_Position) : SV_Target {{
    float2 uv = pixel.xy / {side}.0;
    bool is_v_up = {str(is_v_up).lower()};
    float3 color; float alpha = 1.0;
    {call}
    return float4(color, alpha);
}}
""")
    subprocess.run(["glslangValidator", "-D", "-V", "-e", "main", "a.frag", "-o", "a.spv"], cwd=files.references, check=True)
    return (files.references / "a.spv").read_bytes()


@pytest.fixture(scope="module")
def device():
    return wgpu.gpu.request_adapter_sync().request_device_sync()


def player(device, files, name, is_v_up):
    """Returns what draws a moment at its bake's size, as straight floats with the top row first."""
    side = 512 if name == "flipbook" else 256
    rows, usage = slice(None, None, -1 if is_v_up else 1), wgpu.TextureUsage

    def texture(path):
        pixels = np.ascontiguousarray(np.asarray(Image.open(files.folder / f"{path}.png").convert("RGBA"))[rows])
        size, kind = (pixels.shape[1], pixels.shape[0], 1), "rgba8unorm-srgb" if path.endswith(SRGB) else "rgba8unorm"
        made = device.create_texture(size=size, format=kind, usage=usage.TEXTURE_BINDING | usage.COPY_DST)
        device.queue.write_texture({"texture": made}, pixels, {"bytes_per_row": 4 * size[0]}, size)
        return made.create_view()

    shader = device.create_shader_module(code=compiled(files, name, is_v_up, side))
    pipeline = device.create_render_pipeline(
        layout="auto",
        vertex={"module": device.create_shader_module(code=CORNERS), "entry_point": "main"},
        fragment={"module": shader, "entry_point": "main", "targets": [{"format": "rgba16float"}]},
    )
    values = device.create_buffer(size=16, usage=wgpu.BufferUsage.UNIFORM | wgpu.BufferUsage.COPY_DST)
    bound = [{"buffer": values}, device.create_sampler(mag_filter="linear", min_filter="linear"), *map(texture, CALLS[name][1])]
    entries = [{"binding": number, "resource": resource} for number, resource in enumerate(bound)]
    group = device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
    drawn = device.create_texture(size=(side, side, 1), format="rgba16float", usage=usage.RENDER_ATTACHMENT | usage.COPY_SRC)

    def draw(now):
        device.queue.write_buffer(values, 0, np.float32([now]))
        encoder = device.create_command_encoder()
        drawing = encoder.begin_render_pass(color_attachments=[{"view": drawn.create_view(), "load_op": "clear", "store_op": "store"}])
        drawing.set_pipeline(pipeline)
        drawing.set_bind_group(0, group)
        drawing.draw(3)
        drawing.end()
        device.queue.submit([encoder.finish()])
        pixels = device.queue.read_texture({"texture": drawn}, {"bytes_per_row": 8 * side}, (side, side, 1))
        return np.frombuffer(pixels, np.float16).reshape(side, side, 4)[rows].astype(float)

    return draw


@pytest.mark.parametrize("is_v_up", [True, False], ids=["as in Unity", "as in Unreal"])
def test_it_draws_what_was_baked(device, files, is_v_up):
    baked, lit, heat, flipbook = (player(device, files, name, is_v_up) for name in CALLS)
    files.run(f"render {ours.MELT} --resume -o ../every_frame")
    worst = max(difference(encoded(baked(frame / 119)), files.read(f"../every_frame/frame_{frame:04}.png")) for frame in range(120))
    print(f"worst difference {worst:.4f}")
    assert worst < 0.03
    assert difference(lit(52 / 119), files.baked(ours.MELT, 52, "normal")) < 0.02
    assert np.abs(heat(80 / 119)[..., 0] - files.baked(ours.MELT, 80, "heat")).mean() < 0.03
    played, whole = flipbook(12), files.baked("slam", 12)
    assert difference(encoded(played) * played[..., 3:], whole) < 0.002

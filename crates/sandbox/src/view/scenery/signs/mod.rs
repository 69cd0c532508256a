//! The training ground's signs, as boards on posts.

mod lettering;

use bevy::image::ImageFilterMode;
use bevy::prelude::*;

use super::finish::{Finish, SceneryMaterial, TiledMaterials};
use super::quads::{Face, Quad, Quads, WHOLE};
use super::texture::{self, rgb};
use super::tiles;
use crate::game::land::{Sign, TrainingGround};
use crate::view::Keymap;

const THICKNESS: f32 = 0.08;

#[derive(Component)]
struct SignMesh;

pub(super) fn plugin(app: &mut App) {
    let rebuild = (remove_signs, spawn_signs.run_if(resource_exists::<TrainingGround>)).chain();
    let is_stale = resource_changed_or_removed::<TrainingGround>.or_eager(resource_changed::<Keymap>);
    app.init_resource::<Keymap>().add_systems(Update, rebuild.run_if(is_stale));
}

fn remove_signs(mut commands: Commands, signs: Query<Entity, With<SignMesh>>) {
    signs.iter().for_each(|entity| commands.entity(entity).despawn());
}

fn spawn_signs(
    mut commands: Commands,
    ground: Res<TrainingGround>,
    keymap: Res<Keymap>,
    tiled: Res<TiledMaterials>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<SceneryMaterial>>,
) {
    if ground.signs.is_empty() {
        return;
    }
    let (mut faces, mut timber) = (Quads::default(), Quads::default());
    for (layer, sign) in ground.signs.iter().enumerate() {
        build_sign(sign, &keymap, layer, &mut faces, &mut timber);
    }
    let layers = images.add(texture::array(
        ground.signs.iter().map(|sign| lettering::paint(sign, &keymap)),
        ImageFilterMode::Linear,
    ));
    let lettered = materials.add(SceneryMaterial { layers, finish: Finish::Lettering });
    commands.spawn((SignMesh, Mesh3d(meshes.add(faces.into_mesh())), MeshMaterial3d(lettered)));
    commands.spawn((SignMesh, Mesh3d(meshes.add(timber.into_mesh())), tiled.get(Finish::Solid)));
}

fn build_sign(sign: &Sign, keymap: &Keymap, layer: usize, faces: &mut Quads, timber: &mut Quads) {
    // A figure on a ruler is read from farther off than a word on a label.
    let (texels_per_block, lift, posts): (f32, f32, &[f32]) = match (sign.text, sign.title.len()) {
        ("", ..=2) => (52.0, 0.15, &[0.0]),
        ("", _) => (96.0, 0.25, &[0.0]),
        _ => (70.0, 0.55, &[-1.4, 1.4]),
    };
    let (foot, texels) =
        (sign.foot.as_vec3(), lettering::size(sign, keymap).min(lettering::CANVAS).as_vec2());
    let size = texels / texels_per_block;
    let (min, max) =
        (Vec3::new(-size.x / 2.0, lift, -THICKNESS), Vec3::new(size.x / 2.0, lift + size.y, THICKNESS));

    let mut wood = |face: Face, min, max| {
        let light = [rgb(0x8a6a40).xyz() * face.light; 4];
        timber.push(foot, Quad { light, ..Quad::lone(face, min, max, tiles::layer("log")) });
    };
    for face in Face::ALL {
        if face.normal.z == 0 {
            wood(face, min, max);
        } else {
            let uvs = WHOLE.map(|uv| uv * texels / lettering::CANVAS.as_vec2());
            faces.push(foot, Quad { uvs, light: [Vec3::ONE; 4], ..Quad::lone(face, min, max, layer) });
        }
        for &x in posts {
            let half = THICKNESS * 0.8;
            wood(face, Vec3::new(x - half, 0.0, -half), Vec3::new(x + half, lift + half, half));
        }
    }
}

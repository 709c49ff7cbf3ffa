//! A Vulkan driver that forwards to lavapipe until it is told to lose every open device, as a reset GPU does.
//!
//! `LOSE_AT=submit:5` or `wait:5` does so at the fifth such call. `LOSE_ON=FILE` does so when that file appears.
#![cfg(target_os = "linux")]

use std::{
    collections::BTreeMap,
    env,
    ffi::{CStr, c_char, c_void},
    mem::transmute_copy,
    sync::{LazyLock, Mutex, OnceLock},
};

type Handle = *mut c_void;
type Function = *const c_void;
type Lookup = unsafe extern "C" fn(Handle, *const c_char) -> Function;

const DEVICE_LOST: i32 = -4;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: i32) -> Handle;
    fn dlsym(library: Handle, name: *const c_char) -> Function;
}

/// Lavapipe's `vkGetDeviceProcAddr`.
static DEVICE_LOOKUP: OnceLock<Lookup> = OnceLock::new();
/// Each open device's handle and whether it is lost, by the loader's table, which its queue shares.
static DEVICES: Mutex<BTreeMap<usize, (usize, bool)>> = Mutex::new(BTreeMap::new());
static CALLS: Mutex<BTreeMap<&str, u32>> = Mutex::new(BTreeMap::new());

/// # Safety
/// `F` must be the type of lavapipe's function of that name.
unsafe fn exported<F>(name: &CStr) -> F {
    // SAFETY: the name ends in a nul, and 2 is `RTLD_NOW`.
    static LAVAPIPE: LazyLock<usize> = LazyLock::new(|| unsafe { dlopen(c"libvulkan_lvp.so".as_ptr(), 2) } as usize);
    // SAFETY: the caller names the type.
    unsafe { transmute_copy(&dlsym(*LAVAPIPE as Handle, name.as_ptr())) }
}

/// # Safety
/// `handle` must be an open device or its queue, and `F` the type of the function of that name.
unsafe fn of_device<F>(handle: Handle, name: &CStr) -> F {
    // SAFETY: such a handle starts with the loader's table, and the caller names the type.
    unsafe {
        let (device, _) = DEVICES.lock().unwrap()[&*handle.cast::<usize>()];
        transmute_copy(&DEVICE_LOOKUP.get().unwrap()(device as Handle, name.as_ptr()))
    }
}

fn is_due(kind: &'static str) -> bool {
    let count = *CALLS.lock().unwrap().entry(kind).and_modify(|count| *count += 1).or_insert(1);
    env::var("LOSE_AT").is_ok_and(|at| at == format!("{kind}:{count}"))
        || env::var("LOSE_ON").is_ok_and(|file| std::fs::remove_file(file).is_ok())
}

/// # Safety
/// `handle` must be an open device or its queue.
unsafe fn is_lost(handle: Handle, kind: &'static str) -> bool {
    if is_due(kind) {
        DEVICES.lock().unwrap().values_mut().for_each(|(_, is_lost)| *is_lost = true);
    }
    // SAFETY: such a handle starts with the loader's table.
    let (device, is_lost) = DEVICES.lock().unwrap()[unsafe { &*handle.cast::<usize>() }];
    if is_lost {
        // Lavapipe must finish its work, since the caller may now free what that uses.
        // SAFETY: that is the function's type.
        unsafe { of_device::<unsafe extern "C" fn(Handle) -> i32>(handle, c"vkDeviceWaitIdle")(device as Handle) };
    }
    is_lost
}

/// Stands in for a function, and fails once its device is lost.
macro_rules! failing {
    ($kind:literal, $name:expr, $($argument:ident: $type:ty),*) => {{
        unsafe extern "C" fn stand_in(handle: Handle, $($argument: $type),*) -> i32 {
            // SAFETY: the arguments are those of the function that it stands in for.
            unsafe {
                if is_lost(handle, $kind) {
                    return DEVICE_LOST;
                }
                of_device::<unsafe extern "C" fn(Handle, $($type),*) -> i32>(handle, $name)(handle, $($argument),*)
            }
        }
        stand_in as Function
    }};
}

unsafe extern "C" fn get_queue(device: Handle, family: u32, index: u32, queue: Handle) {
    // SAFETY: the arguments are those of `vkGetDeviceQueue`, which is called once for each new device.
    unsafe {
        DEVICES.lock().unwrap().insert(*device.cast(), (device as usize, false));
        of_device::<unsafe extern "C" fn(Handle, u32, u32, Handle)>(device, c"vkGetDeviceQueue")(
            device, family, index, queue,
        );
    }
}

unsafe extern "C" fn device_lookup(device: Handle, name: *const c_char) -> Function {
    // SAFETY: the arguments are those of `vkGetDeviceProcAddr`.
    let (real, name) = unsafe { (DEVICE_LOOKUP.get().unwrap()(device, name), CStr::from_ptr(name)) };
    match name.to_bytes() {
        _ if real.is_null() => real,
        b"vkGetDeviceProcAddr" => device_lookup as Function,
        b"vkGetDeviceQueue" => get_queue as Function,
        b"vkQueueSubmit" => failing!("submit", c"vkQueueSubmit", count: u32, submits: Handle, fence: u64),
        b"vkWaitSemaphores" => failing!("wait", c"vkWaitSemaphores", info: Handle, timeout: u64),
        b"vkWaitForFences" => failing!("wait", c"vkWaitForFences", count: u32, fences: Handle, all: u32, timeout: u64),
        _ => real,
    }
}

#[unsafe(export_name = "vk_icdGetInstanceProcAddr")]
unsafe extern "C" fn instance_lookup(instance: Handle, name: *const c_char) -> Function {
    // SAFETY: the arguments are those of `vkGetInstanceProcAddr`, which gives each function with its own type.
    unsafe {
        let real = exported::<Lookup>(c"vk_icdGetInstanceProcAddr")(instance, name);
        if real.is_null() || CStr::from_ptr(name) != c"vkGetDeviceProcAddr" {
            return real;
        }
        DEVICE_LOOKUP.get_or_init(|| transmute_copy(&real));
    }
    device_lookup as Function
}

#[unsafe(export_name = "vk_icdNegotiateLoaderICDInterfaceVersion")]
unsafe extern "C" fn negotiate(version: *mut u32) -> i32 {
    // SAFETY: that is the function's type.
    unsafe { exported::<unsafe extern "C" fn(*mut u32) -> i32>(c"vk_icdNegotiateLoaderICDInterfaceVersion")(version) }
}

// Runs kernels of a SPIR-V module on PoCL.
//
//     pocl PREFIX CACHE MODULE.spv
//
// Standard input is a list of words. "buffer HEX" and "value HEX" each add an argument. "run KERNEL ITEMS GROUP" runs a
// kernel on the arguments so far, prints each buffer as a line of hex, and forgets them.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

namespace {

constexpr unsigned SECONDS_UNTIL_HUNG = 600;

struct Argument {
  std::vector<unsigned char> bytes;
  cl_mem buffer = nullptr;
};

void check(cl_int status, const std::string &what) {
  if (status == CL_SUCCESS) return;
  std::cerr << what << " failed with " << status << "\n";
  std::exit(1);
}

std::vector<unsigned char> readHex() {
  std::string hex;
  std::cin >> hex;
  std::vector<unsigned char> bytes;
  for (size_t i = 0; i < hex.size(); i += 2) bytes.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
  return bytes;
}

cl_program build(cl_context context, cl_device_id device, const char *path) {
  std::ifstream file(path, std::ios::binary);
  std::string module(std::istreambuf_iterator<char>(file), {});
  cl_int status;
  cl_program program = clCreateProgramWithIL(context, module.data(), module.size(), &status);
  check(status, "reading the module");
  status = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  std::vector<char> log(1 << 20);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
  check(status, log.data() + std::string("building"));
  return program;
}

void run(cl_command_queue queue, cl_program program, std::vector<Argument> &arguments) {
  std::string name;
  size_t items, group;
  std::cin >> name >> items >> group;
  cl_int status;
  cl_kernel kernel = clCreateKernel(program, name.c_str(), &status);
  check(status, "finding " + name);
  for (cl_uint i = 0; i < arguments.size(); i++) {
    Argument &argument = arguments[i];
    check(argument.buffer ? clSetKernelArg(kernel, i, sizeof(cl_mem), &argument.buffer)
                          : clSetKernelArg(kernel, i, argument.bytes.size(), argument.bytes.data()),
          "setting argument " + std::to_string(i) + " of " + name);
  }
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &group, 0, nullptr, nullptr), "running " + name);
  check(clFinish(queue), "finishing " + name);
  for (auto &[bytes, buffer] : arguments) {
    if (!buffer) continue;
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr), "reading");
    for (unsigned char byte : bytes) std::printf("%02x", byte);
    std::printf("\n");
  }
}

}  // namespace

int main(int count, char **words) {
  if (count != 4) return 2;
  alarm(SECONDS_UNTIL_HUNG);
  setenv("OCL_ICD_VENDORS", (words[1] + std::string("/etc/OpenCL/vendors")).c_str(), 1);
  setenv("POCL_CACHE_DIR", words[2], 1);
  setenv("POCL_DEVICES", "basic", 1);
  // The default method copies code for each barrier, and can take minutes.
  setenv("POCL_WORK_GROUP_METHOD", "cbs", 1);

  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  check(clGetPlatformIDs(1, &platform, nullptr), "finding PoCL");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr), "finding its device");
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status, "making a context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &status);
  check(status, "making a queue");
  cl_program program = build(context, device, words[3]);

  std::vector<Argument> arguments;
  for (std::string word; std::cin >> word;) {
    if (word == "run") {
      run(queue, program, arguments);
      arguments.clear();
      continue;
    }
    auto &[bytes, buffer] = arguments.emplace_back(Argument{readHex()});
    if (word == "buffer")
      buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), &status);
    check(status, "making a buffer");
  }
}

// Runs one thread group of a compute shader: lavapipe DRIVER.json SHADER.spv
// Each line of standard input is a descriptor of set 0: its kind (storage, uniform or texels), its binding, and its bytes in hex.
// Lines with the same binding make an array. Texels are four floats each. It prints the bytes of each line after the run.
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#define CHECK(call) \
  if (VkResult result = (call)) std::fprintf(stderr, "%s gave %d\n", #call, result), std::exit(1)

struct Resource {
  VkDescriptorType type;
  uint32_t binding, element;
  VkDescriptorBufferInfo buffer;
  VkBufferView view;
  unsigned char *bytes;
};

static VkDevice openDevice() {
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo instanceInfo{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
  VkInstance instance;
  CHECK(vkCreateInstance(&instanceInfo, nullptr, &instance));
  uint32_t one = 1;
  VkPhysicalDevice physical;
  CHECK(vkEnumeratePhysicalDevices(instance, &one, &physical));

  // Every feature that the driver has is turned on.
  VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
  VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
  vkGetPhysicalDeviceFeatures2(physical, &features);
  float priority = 1;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
  VkDeviceCreateInfo deviceInfo{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue};
  VkDevice device;
  CHECK(vkCreateDevice(physical, &deviceInfo, nullptr, &device));
  return device;
}

static Resource upload(VkDevice device, const std::string &kind, uint32_t binding, const std::string &hex) {
  Resource made{kind == "uniform"  ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                : kind == "texels" ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                   : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                binding};
  made.buffer.range = hex.size() / 2;
  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, made.buffer.range,
                          VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                              VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT};
  CHECK(vkCreateBuffer(device, &info, nullptr, &made.buffer.buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, made.buffer.buffer, &needs);
  // lavapipe has one type of memory, which the host sees.
  VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, 0};
  VkDeviceMemory memory;
  CHECK(vkAllocateMemory(device, &allocation, nullptr, &memory));
  CHECK(vkBindBufferMemory(device, made.buffer.buffer, memory, 0));
  CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void **>(&made.bytes)));
  for (size_t i = 0; i < made.buffer.range; i++) made.bytes[i] = std::stoi(hex.substr(2 * i, 2), nullptr, 16);
  if (kind == "texels") {
    VkBufferViewCreateInfo view{VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, nullptr, 0, made.buffer.buffer,
                                VK_FORMAT_R32G32B32A32_SFLOAT, 0, VK_WHOLE_SIZE};
    CHECK(vkCreateBufferView(device, &view, nullptr, &made.view));
  }
  return made;
}

/** Numbers the elements of the arrays too. */
static VkDescriptorSet describe(VkDevice device, std::vector<Resource> &resources, VkDescriptorSetLayout &layout) {
  std::map<uint32_t, VkDescriptorSetLayoutBinding> byNumber;
  std::vector<VkDescriptorPoolSize> sizes;
  for (Resource &each : resources) {
    VkDescriptorSetLayoutBinding &binding = byNumber[each.binding];
    each.element = binding.descriptorCount;
    binding = {each.binding, each.type, each.element + 1, VK_SHADER_STAGE_COMPUTE_BIT};
    sizes.push_back({each.type, 1});
  }
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (auto &[number, binding] : byNumber) bindings.push_back(binding);
  VkDescriptorSetLayoutCreateInfo layoutInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                             uint32_t(bindings.size()), bindings.data()};
  CHECK(vkCreateDescriptorSetLayout(device, &layoutInfo, nullptr, &layout));
  VkDescriptorPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, uint32_t(sizes.size()), sizes.data()};
  VkDescriptorPool pool;
  CHECK(vkCreateDescriptorPool(device, &poolInfo, nullptr, &pool));
  VkDescriptorSetAllocateInfo setInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
  VkDescriptorSet set;
  CHECK(vkAllocateDescriptorSets(device, &setInfo, &set));
  for (Resource &each : resources) {
    VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, each.binding, each.element, 1, each.type,
                               nullptr, &each.buffer, &each.view};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
  }
  return set;
}

static VkPipeline compile(VkDevice device, const char *path, VkPipelineLayout layout) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> code{std::istreambuf_iterator<char>(file), {}};
  VkShaderModuleCreateInfo moduleInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size(),
                                      reinterpret_cast<const uint32_t *>(code.data())};
  VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_COMPUTE_BIT, {}, "main"};
  info.layout = layout;
  CHECK(vkCreateShaderModule(device, &moduleInfo, nullptr, &info.stage.module));
  VkPipeline pipeline;
  CHECK(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  return pipeline;
}

static void dispatch(VkDevice device, VkPipeline pipeline, VkPipelineLayout layout, VkDescriptorSet set) {
  VkCommandPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  CHECK(vkCreateCommandPool(device, &poolInfo, nullptr, &info.commandPool));
  info.commandBufferCount = 1;
  VkCommandBuffer commands;
  CHECK(vkAllocateCommandBuffers(device, &info, &commands));
  VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  CHECK(vkBeginCommandBuffer(commands, &begin));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, nullptr);
  vkCmdDispatch(commands, 1, 1, 1);
  CHECK(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkSubmitInfo submit{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands};
  CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  CHECK(vkQueueWaitIdle(queue));
}

int main(int, char **arguments) {
  setenv("VK_DRIVER_FILES", arguments[1], true);
  setenv("LP_NATIVE_VECTOR_WIDTH", "256", true);  // a wave of 8 lanes on any processor
  setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
  alarm(60);  // a wrong loop must fail its test, not hang it
  VkDevice device = openDevice();
  std::vector<Resource> resources;
  std::string kind, hex;
  for (uint32_t binding; std::cin >> kind >> binding >> hex;) resources.push_back(upload(device, kind, binding, hex));
  VkDescriptorSetLayout setLayout;
  VkDescriptorSet set = describe(device, resources, setLayout);
  VkPipelineLayoutCreateInfo layoutInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &setLayout};
  VkPipelineLayout layout;
  CHECK(vkCreatePipelineLayout(device, &layoutInfo, nullptr, &layout));
  dispatch(device, compile(device, arguments[2], layout), layout, set);
  for (Resource &each : resources) {
    for (size_t i = 0; i < each.buffer.range; i++) std::printf("%02x", each.bytes[i]);
    std::printf("\n");
  }
  std::fflush(stdout);
  std::_Exit(0);
}

// SPDX-License-Identifier: Apache-2.0
// Our lists to and from java.util.List, under the names that the generated bindings call. See ../../gen_dict.json.
#pragma once

#include <stdexcept>
#include <vector>

#include <jni.h>

#include "opencv2/nick.hpp"

namespace cv {
namespace nick {
namespace jni {

/// Each Java object owns a copy, which its finalizer deletes.
template <class Value>
jobject toList(JNIEnv* env, const std::vector<Value>& values, const char* className)
{
    jclass listClass = env->FindClass("java/util/ArrayList"), valueClass = env->FindClass(className);
    if (valueClass == nullptr)
        return nullptr;
    jmethodID add = env->GetMethodID(listClass, "add", "(Ljava/lang/Object;)Z");
    jmethodID wrap = env->GetMethodID(valueClass, "<init>", "(J)V");
    jobject list = env->NewObject(listClass, env->GetMethodID(listClass, "<init>", "()V"));
    for (size_t i = 0; i < values.size() && env->ExceptionCheck() == JNI_FALSE; i++)
    {
        if (jobject element = env->NewObject(valueClass, wrap, reinterpret_cast<jlong>(new Value(values[i]))))
        {
            env->CallBooleanMethod(list, add, element);
            env->DeleteLocalRef(element);
        }
    }
    return list;
}

template <class Value>
std::vector<Value> fromList(JNIEnv* env, jobject list, const char* className)
{
    if (list == nullptr)
        throw std::invalid_argument("the list is null");
    jmethodID toArray = env->GetMethodID(env->FindClass("java/util/List"), "toArray", "()[Ljava/lang/Object;");
    jfieldID address = env->GetFieldID(env->FindClass(className), "nativeObj", "J");
    auto* array = static_cast<jobjectArray>(env->CallObjectMethod(list, toArray));
    if (env->ExceptionCheck() == JNI_TRUE)
        throw std::runtime_error("the list cannot be read");
    std::vector<Value> values;
    for (jsize i = 0; i < env->GetArrayLength(array); i++)
    {
        jobject element = env->GetObjectArrayElement(array, i);
        if (element == nullptr)
            throw std::invalid_argument("the list holds null");
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenCV's Java objects keep their address in a long
        values.push_back(*reinterpret_cast<const Value*>(env->GetLongField(element, address)));
        env->DeleteLocalRef(element);
    }
    return values;
}

} // namespace jni
} // namespace nick
} // namespace cv

#define NICK_JAVA_LIST(Type)                                                                                           \
    inline jobject vector_##Type##_to_List(JNIEnv* env, const std::vector<cv::nick::Type>& values)                     \
    {                                                                                                                  \
        return cv::nick::jni::toList(env, values, "org/opencv/nick/" #Type);                                           \
    }                                                                                                                  \
    inline std::vector<cv::nick::Type> List_to_vector_##Type(JNIEnv* env, jobject list)                                \
    {                                                                                                                  \
        return cv::nick::jni::fromList<cv::nick::Type>(env, list, "org/opencv/nick/" #Type);                           \
    }

NICK_JAVA_LIST(OCRResult)
#ifdef HAVE_OPENCV_NICK_OCR
NICK_JAVA_LIST(PageMatch)
#endif
NICK_JAVA_LIST(PageRegion)
NICK_JAVA_LIST(TableCell)
NICK_JAVA_LIST(TextBox)
#undef NICK_JAVA_LIST
